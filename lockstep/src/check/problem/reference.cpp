#include "lockstep/src/check/problem/reference.hpp"

#include <algorithm>

namespace lockstep::detail {

RunResult Reference::answer(const std::string& input, bool adapts) {
    constexpr int most_misses = 8;
    const bool seems_hopeless = adapts && input.size() >= too_long_;
    RunRequest run_request = request(input);
    run_request.limits.timeout = seems_hopeless ? patience_ / 8 : patience_;
    RunResult result = run(run_request);
    if (!adapts) return result;
    if (result.ending != Ending::out_of_time) {
        misses_ = 0;
        if (seems_hopeless) too_long_ = input.size() + 1;
    } else if (++misses_ < most_misses) {
        too_long_ = std::min(too_long_, input.size());
    } else {
        // Perhaps it is merely slow.
        allow(std::min(3 * patience_, limits.timeout));
        too_long_ = SIZE_MAX;
        misses_ = 0;
    }
    return result;
}

}  // namespace lockstep::detail
