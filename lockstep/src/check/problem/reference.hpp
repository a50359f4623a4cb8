#pragma once

#include "lockstep/src/check/programs/helper.hpp"

#include <cstddef>
#include <string>

namespace lockstep::detail {

// A brute force cannot answer every input, and waiting for it must not use up the search.
class Reference : public Helper {
public:
    // It gets `patience` for an input. Its own limit is the most that this grows to.
    Reference(Helper helper, Seconds patience) : Helper(std::move(helper)), patience_(patience) {}

    void allow(Seconds time) { patience_ = std::max(patience_, time); }

    // With `adapts`, the wait depends on how earlier inputs went.
    RunResult answer(const std::string& input, bool adapts = false);

private:
    Seconds patience_;
    std::size_t too_long_ = SIZE_MAX;  // the shortest input that it was too slow on
    int misses_ = 0;                   // in a row
};

}  // namespace lockstep::detail
