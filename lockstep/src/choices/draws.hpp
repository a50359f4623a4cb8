#pragma once

#include <lockstep/detail/draws.hpp>

#include <cstdint>
#include <span>
#include <string>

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

// What reject() throws. It is no std::exception, so that a property's own handlers let it pass.
struct Rejected {};

// Draws are for one case, for as long as this exists. They go through the tape, if there is one.
class CaseScope {
public:
    // Case 0 is the simplest, and early ones are small.
    CaseScope(std::uint64_t seed, std::uint64_t ordinal);
    // Each draw takes the next bytes, so that a byte fuzzer can steer it.
    explicit CaseScope(std::span<const std::uint8_t> script);
    CaseScope(const CaseScope&) = delete;
    CaseScope& operator=(const CaseScope&) = delete;
    ~CaseScope();

    // "assume at codec_test.cpp:12", or empty.
    static const std::string& rejection();
    // Of all that has been drawn.
    static std::uint64_t hash();
};

}  // namespace lockstep::detail
