#include <lockstep/detail/same_value.hpp>

#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace lockstep::detail {
namespace {

// Signs are left out: x86 sets it in the NaN of 0.0 / 0.0, and not in NAN. Only the two words'
// other bits being equal makes it safe to blank them, as they may be something else.
template <class Word>
void blank_shared(char* one, char* other, std::size_t size, Word lowest, Word highest) {
    const auto magnitude = [](const char* at) {
        Word word = 0;
        std::memcpy(&word, at, sizeof word);
        return static_cast<Word>(word << 1) >> 1;
    };
    for (std::size_t at = 0; at + sizeof(Word) <= size; at += sizeof(Word)) {
        const Word bits = magnitude(one + at);
        if (bits < lowest || bits > highest || bits != magnitude(other + at)) continue;
        std::memset(one + at, 0, sizeof(Word));
        std::memset(other + at, 0, sizeof(Word));
    }
}

}  // namespace

bool numbers_agree(long double one, long double other, Tolerance tolerance) {
    if (one == other || (std::isnan(one) && std::isnan(other))) return true;
    const long double gap = std::fabs(one - other);
    return std::isfinite(gap) &&
           (gap <= tolerance.absolute ||
            gap <= tolerance.relative * std::max(std::fabs(one), std::fabs(other)));
}

void blank_shared_nans(void* one, void* other, std::size_t size) {
    char* const ours = static_cast<char*>(one);
    char* const theirs = static_cast<char*>(other);
    blank_shared<std::uint64_t>(ours, theirs, size, 0x7ff0'0000'0000'0001, 0x7fff'ffff'ffff'fffe);
    // Half of a pointer may look like any other NaN of this size.
    blank_shared<std::uint32_t>(ours, theirs, size, 0x7fc0'0000, 0x7fc0'0000);
}

bool same_but_for_nan_signs(const std::string& one, const std::string& other) {
    return with_replaced(one, "-nan", "nan") == with_replaced(other, "-nan", "nan");
}

}  // namespace lockstep::detail
