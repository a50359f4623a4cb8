#pragma once

#include "lockstep/src/search/schedule.hpp"
#include "lockstep/src/support/units.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <climits>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <string>
#include <unordered_map>

namespace lockstep {

// Checks a RapidCheck property that is not about a whole game. Like the games' own properties, it
// takes LOCKSTEP_SEED and LOCKSTEP_CASES from the environment, where rc::check would use the clock.
inline void for_all(const std::function<void()>& property) {
    const auto setting = [](const char* name, const char* otherwise) -> std::string {
        const char* const value = std::getenv(name);
        return value != nullptr && *value != 0 ? value : otherwise;
    };
    const std::string seed = setting("LOCKSTEP_SEED", "0");
    rc::detail::TestParams params;
    params.seed =
        seed == "random" ? detail::fresh_seed() : detail::parse_count("LOCKSTEP_SEED", seed);
    params.maxSuccess = static_cast<int>(
        detail::parse_count("LOCKSTEP_CASES", setting("LOCKSTEP_CASES", "300"), 1, INT_MAX / 10));
    rc::detail::TestListenerAdapter silent;
    const std::unordered_map<std::string, rc::detail::Reproduce> no_replays;
    const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{},
                                                  params, silent, no_replays);
    if (result.is<rc::detail::SuccessResult>()) return;
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    ADD_FAILURE() << message.str() << "\nLOCKSTEP_SEED=" << params.seed;
}

}  // namespace lockstep
