#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail::bench {

struct Settings {
    bool help = false;
    // Google Benchmark prints its own report, and there is no table.
    bool native_report = false;
    std::size_t repetitions = 7;
    std::optional<std::string> json;
    std::optional<std::string> svg;
    std::optional<std::string> compare;
    std::vector<std::string> library_flags;
};

// Throws InputError.
Settings parse_settings(const std::vector<std::string>& words);

std::string help_text(const std::string& program);

}  // namespace lockstep::detail::bench
