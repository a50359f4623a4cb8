#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How a user's C or C++ is built and run under ASan and UBSan, and what their reports say.

namespace lockstep::detail {

// Standard error alone never decides, so a report counts only with this exit status.
inline constexpr int sanitizer_exit_status = 86;

std::vector<std::string> sanitizer_flags();
std::vector<std::string> sanitizer_environment();

struct SanitizerReport {
    int line = 0;      // in the user's source; 0 if the report names none
    std::string what;  // "index 20 out of bounds for type 'int [20]'"
};

// "main.cpp:17: index 20 out of bounds", safe to print.
std::string describe(const SanitizerReport& report, std::string_view source_name);

// Nothing for what is not the program's fault, such as the larger frames of a sanitizer build
// overflowing the stack, or a sanitizer that cannot start on this kernel.
std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors,
                                                     std::string_view source_name);

}  // namespace lockstep::detail
