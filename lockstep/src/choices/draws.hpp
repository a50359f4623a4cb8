#pragma once

#include <lockstep/detail/draws.hpp>

#include <cstdint>
#include <lockstep/detail/case.hpp>

namespace lockstep::detail {

// The most binary places that a drawn real number keeps.
inline constexpr int all_places = 1074;

// In the order of choices: "abc" to 127, the rest of ASCII, and then upwards, without surrogates.
constexpr char32_t character_of(std::uint64_t choice) {
    if (choice < 128) return static_cast<char32_t>((choice + 'a') % 128);
    return static_cast<char32_t>(choice < 0xd800 ? choice : choice + 0x800);
}

// For a code below the surrogates.
constexpr std::uint64_t choice_of_character(std::uint64_t code) {
    return code < 128 ? (code + 128 - 'a') % 128 : code;
}

}  // namespace lockstep::detail
