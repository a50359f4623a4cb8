#pragma once

#include "lockstep/src/search/schedule.hpp"
#include "lockstep/src/solution/subject.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

namespace lockstep::detail {

// The inputs for an outside program, the most promising first. A slow starter gets through only a
// hundred, so the opening has a few of every kind; the broad mix follows. No input comes twice.
class InputOrder {
public:
    // `first` come before all others.
    InputOrder(const ErasedGame& game, std::uint64_t seed, std::vector<AnyCase> first = {});

    // These inputs, and no others.
    static InputOrder only(const ErasedGame& game, std::vector<AnyCase> inputs);

    // Nothing once the generators only repeat themselves.
    std::optional<Sample> next();

    bool in_opening() const { return position_ < given_.size() + opening_.size(); }

private:
    // The generators of one focus.
    struct Source {
        Schedule schedule;
        std::uint64_t stream = 0;
        std::vector<std::size_t> generators{};
        std::size_t opened = 0;
        std::uint64_t scheduled = 0;
    };

    InputOrder(const ErasedGame& game, std::vector<AnyCase> given);

    std::optional<AnyCase> draw();

    const ErasedGame* game_;
    std::vector<AnyCase> given_;
    std::vector<Source> sources_;
    std::vector<std::size_t> opening_;  // indices into sources_
    std::vector<std::size_t> cycle_;
    std::size_t position_ = 0;
    std::unordered_set<std::uint64_t> seen_;
};

}  // namespace lockstep::detail
