#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

// Quantities as users type and read them. The parsers throw an InputError that names `option`.

namespace lockstep::detail {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Decimal digits only, so that -1 and 2^64 are refused and 010 is ten.
std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t low = 0,
                          std::uint64_t high = UINT64_MAX);

// 500ms, 2s, 1.5m, 8h or 3d; a bare number is seconds.
Seconds parse_duration(std::string_view option, std::string_view text);

// 512K, 512M or 2G; a bare number is bytes.
std::uint64_t parse_bytes(std::string_view option, std::string_view text);

std::string with_commas(std::uint64_t number);
// "1 case", "1,024 cases"
std::string counted(std::uint64_t number, std::string_view noun);
std::string duration_text(Seconds duration);
// Rounded down, so that 100% means all.
std::string percent_text(std::uint64_t part, std::uint64_t whole);

}  // namespace lockstep::detail
