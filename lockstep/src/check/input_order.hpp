#pragma once

#include "lockstep/src/search/sources.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lockstep::detail {

// The inputs for an outside program, the most promising first. A slow starter gets through only a
// hundred, so the opening has a few of every kind; the broad mix follows.
class InputOrder {
public:
    // `first` come before all others, and then the regressions.
    InputOrder(const SubjectInfo& info, std::uint64_t seed, std::vector<Input> first = {});

    // These take most of the turns after the opening, for as long as they last.
    void follow_opening_with(std::vector<Input> inputs) { chosen_ = std::move(inputs); }

    Source source() const;
    std::uint64_t opening_length() const { return first_.size() + opening_.size(); }

private:
    // The generators of one focus.
    struct Group {
        Schedule schedule;
        std::uint64_t stream = 0;
        std::vector<std::size_t> generators{};
    };

    Case case_at(std::uint64_t index) const;

    std::vector<Input> first_;
    std::vector<Input> chosen_;
    std::vector<Group> groups_;
    std::vector<std::size_t> opening_;  // indices into groups_
    std::vector<std::size_t> cycle_;
};

}  // namespace lockstep::detail
