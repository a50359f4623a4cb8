#pragma once

#include "lockstep/src/property/property.hpp"

namespace lockstep::detail {

// An Interceptor.
void intercept_gtest(Claim& claim, Extent extent);

// `body` is told how often it has run before, which is under --gtest_repeat.
void register_test(const std::string& suite, const std::string& name, const char* file, int line,
                   const std::function<TestReport(std::uint64_t)>& body);

}  // namespace lockstep::detail
