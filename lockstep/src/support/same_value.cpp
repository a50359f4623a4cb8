#include <lockstep/detail/same_value.hpp>

#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <unordered_map>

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

bool numbers_agree(long double one, long double other, Precision precision, Leeway leeway) {
    if (leeway.tolerance == nullptr) {
        if (std::isnan(one) || std::isnan(other)) return std::isnan(one) && std::isnan(other);
        return one == other && std::signbit(one) == std::signbit(other);
    }
    const double error = error_between(*leeway.tolerance, one, other, precision);
    if (leeway.worst_error != nullptr) *leeway.worst_error = std::max(*leeway.worst_error, error);
    return error <= greatest_error(*leeway.tolerance);
}

bool match_up(const std::vector<GroupedItem>& ours, const std::vector<GroupedItem>& theirs,
              bool (*agree)(const void* our_item, const void* their_item, Leeway), Leeway leeway) {
    if (ours.size() != theirs.size()) return false;
    std::unordered_multimap<const void*, const void*> unmatched(ours.size());
    for (const auto& [group, item] : ours) unmatched.emplace(group, item);
    return std::ranges::all_of(theirs, [&](const GroupedItem& it) {
        // Only the error of a pair that is made counts.
        const auto agrees = [&](const auto& our) {
            return agree(our.second, it.item,
                         {leeway.tolerance, leeway.for_integers, leeway.in_addresses}) &&
                   (leeway.worst_error == nullptr || agree(our.second, it.item, leeway));
        };
        // Its group comes first. A key that is only near, or is a pointer, has its partner
        // elsewhere.
        const auto group = unmatched.find(it.group);
        auto partner = std::find_if(group, unmatched.end(), agrees);
        if (partner == unmatched.end()) partner = std::ranges::find_if(unmatched, agrees);
        if (partner == unmatched.end()) return false;
        unmatched.erase(partner);
        return true;
    });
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
