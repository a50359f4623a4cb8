#include <lockstep/detail/comparison.hpp>

#include <cstdint>

namespace lockstep::detail {
namespace {

// The sign is left out: x86 sets it in the NaN of 0.0 / 0.0, and not in NAN.
template <class Word>
void blank_shared(char* one, char* other, std::size_t size, Word nan) {
    const auto is_nan = [&](const char* at) {
        Word word = 0;
        std::memcpy(&word, at, sizeof word);
        return word << 1 == nan << 1;
    };
    for (std::size_t at = 0; at + sizeof(Word) <= size; at += sizeof(Word)) {
        if (!is_nan(one + at) || !is_nan(other + at)) continue;
        std::memset(one + at, 0, sizeof(Word));
        std::memset(other + at, 0, sizeof(Word));
    }
}

}  // namespace

void blank_shared_nans(void* one, void* other, std::size_t size) {
    char* const ours = static_cast<char*>(one);
    char* const theirs = static_cast<char*>(other);
    blank_shared<std::uint64_t>(ours, theirs, size, 0x7ff8'0000'0000'0000);
    blank_shared<std::uint32_t>(ours, theirs, size, 0x7fc0'0000);
}

bool same_but_for_nan_signs(std::string one, std::string other) {
    for (std::string* text : {&one, &other}) {
        for (auto at = text->find("-nan"); at != std::string::npos; at = text->find("-nan", at)) {
            text->erase(at, 1);
        }
    }
    return one == other;
}

}  // namespace lockstep::detail
