#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace lockstep::detail {

// `body` is told how often it has run before, which is under --gtest_repeat.
void register_test(const std::string& suite, const std::string& name, const char* file, int line,
                   const std::function<void(std::uint64_t)>& body);

}  // namespace lockstep::detail
