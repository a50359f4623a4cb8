#pragma once

// When several apply, the highest is used.
namespace lockstep::detail::exit_code {

inline constexpr int nothing_found = 0;
inline constexpr int finding = 1;
inline constexpr int bad_input = 2;    // any InputError
inline constexpr int tool_failed = 3;  // any other exception, or a failing oracle

}  // namespace lockstep::detail::exit_code
