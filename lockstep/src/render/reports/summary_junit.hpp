#pragma once

#include "lockstep/src/campaign/summary.hpp"

#include <string>
#include <string_view>

namespace lockstep::detail {

// JUnit XML. Each finding that is not fixed is a failed test, and each game without one is a test.
std::string summary_junit(const Summary& summary, std::string_view program);

}  // namespace lockstep::detail
