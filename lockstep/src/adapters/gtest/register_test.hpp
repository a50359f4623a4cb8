#pragma once

#include "lockstep/src/property/property.hpp"

namespace lockstep::detail {

// An Interceptor.
void intercept_gtest(Claim& claim, Extent extent);

void register_test(const std::string& suite, const std::string& name, const char* file, int line,
                   const Test& body);

}  // namespace lockstep::detail
