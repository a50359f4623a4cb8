#include "bench/guidance/guarded.hpp"

#include <algorithm>
#include <cstring>

namespace guarded {
namespace {

// How much of the service code has been entered, after one more button.
int advance(int matched, Button button) {
    using enum Button;
    switch (matched) {
        case 0: return button == up ? 1 : 0;
        case 1: return button == left ? 2 : 0;
        case 2: return button == b ? 3 : 0;
        case 3: return button == down ? 4 : 0;
        case 4: return button == select ? 5 : 0;
        case 5: return button == right ? 6 : 0;
        case 6: return button == a ? 7 : 0;
        case 7: return button == a ? 8 : 0;
        case 8: return button == down ? 9 : 0;
        case 9: return button == left ? 10 : 0;
        case 10: return button == b ? 11 : 0;
        case 11: return button == start ? 12 : 0;
        default: return matched;
    }
}

unsigned pair_sum(std::uint64_t pair) { return static_cast<unsigned>(pair / 10 + pair % 10); }

unsigned sum_by_pairs(std::uint64_t number) {
    unsigned sum = 0;
    for (; number != 0; number /= 100) sum += pair_sum(number % 100);
    return sum;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }

std::size_t token_end(std::string_view text, std::size_t at) {
    const char first = text[at++];
    if (is_letter(first)) {
        while (at < text.size() && (is_letter(text[at]) || is_digit(text[at]))) ++at;
    } else if (is_digit(first)) {
        while (at < text.size() && (is_digit(text[at]) || text[at] == '.')) ++at;
    } else if (first == '"') {
        while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
        ++at;
    } else if (first == '<' || first == '>' || first == '=' || first == '!') {
        if (at < text.size() && text[at] == '=') ++at;
    }
    return std::min(at, text.size());
}

}  // namespace

// Bug: the mark of an erased slot is also a key.
std::optional<std::uint32_t> read_slot(std::uint32_t word) {
    constexpr std::uint32_t tombstone = 0xdead'beef;
    if (word == tombstone) return std::nullopt;
    return word;
}

// Bug: the first instant of 1970 is taken for a missing time.
std::optional<std::uint64_t> unix_ticks(std::uint64_t stamp) {
    constexpr std::uint64_t epoch = 116'444'736'000'000'000;
    if (stamp == epoch) return std::nullopt;
    return stamp - epoch;
}

// Bug: the workaround for one firmware leaves no queue at all.
int queue_depth(const Device& device) {
    if (device.vendor != 0x0001'144d) return 32;
    if (device.product != 0x00a8'0a31) return 64;
    if (device.subsystem != 0x1028'1f9c) return 128;
    if (device.firmware != 0x3242'3251) return 16;
    return 0;
}

// Bug: one name is mistyped.
std::optional<std::string_view> chunk_name(std::uint32_t tag) {
    switch (tag) {
        case 0x4948'4452: return "IHDR";
        case 0x504c'5445: return "PLTE";
        case 0x4944'4154: return "IDAT";
        case 0x4945'4e44: return "IEND";
        case 0x6741'4d41: return "gAMA";
        case 0x7048'5973: return "pHYs";
        case 0x7445'5874: return "tEXt";
        case 0x7449'4d45: return "tIMe";
        case 0x7452'4e53: return "tRNS";
        default: return std::nullopt;
    }
}

// Bug: plain bytes that begin with xz's signature lose it.
std::string_view load_blob(std::string_view stored) {
    if (stored.size() >= 6 && stored[0] == '\xfd' && stored[1] == '7' && stored[2] == 'z' &&
        stored[3] == 'X' && stored[4] == 'Z' && stored[5] == '\0')
        stored.remove_prefix(6);
    return stored;
}

// Bug: the same, with PEM's first line.
std::string_view load_message(std::string_view stored) {
    constexpr std::string_view armour = "-----BEGIN ";
    if (stored.size() >= armour.size() &&
        std::memcmp(stored.data(), armour.data(), armour.size()) == 0)
        stored.remove_prefix(armour.size());
    return stored;
}

// Bug: one word is taken to mean that there is no value.
std::string_view load_setting(const std::string& stored) {
    if (std::strcmp(stored.c_str(), "undefined") == 0) return {};
    return stored;
}

// Bug: data with a journal's magic number in the right place is cut short, as if it were a header.
std::string_view load_sector(std::string_view stored) {
    constexpr std::size_t magic_at = 12;
    std::uint32_t magic = 0;
    if (stored.size() < magic_at + 2 * sizeof magic) return stored;
    std::memcpy(&magic, stored.data() + magic_at, sizeof magic);
    return magic == 0xc03b'3998 ? stored.substr(0, magic_at) : stored;
}

// Bug: within the house's own accounts, paying oneself overwrites the debit with the credit.
int transfer_imbalance(std::uint64_t from, std::uint64_t to) {
    constexpr std::uint64_t first_own = 7'100'000'000'000;
    constexpr std::uint64_t last_own = 7'100'000'999'999;
    if (from < first_own || from > last_own) return 0;
    return from == to ? 1 : 0;
}

// Bug: a write that exactly fills the disc loses its last byte.
std::uint64_t bytes_burnt(std::uint64_t offset, std::uint64_t length) {
    constexpr std::uint64_t capacity = 25'025'314'816;
    return offset + length == capacity ? length - 1 : length;
}

// Bug: data that unscrambles to the idle pattern is dropped. The scrambler is an argument so that
// the compiler cannot move the transformation into the constant.
bool delivers(const Scrambler& scrambler, std::uint64_t word) {
    constexpr std::uint64_t idle = 0x1e07'0707'0707'0707;
    return (word ^ scrambler.mask) - scrambler.offset != idle;
}

// Bug: the service code was left in.
void Lock::press(Button button) { matched_ = advance(matched_, button); }

bool Lock::is_open() const { return matched_ == 12; }

unsigned plain_digit_sum(std::uint64_t number) {
    unsigned sum = 0;
    for (; number != 0; number /= 10) sum += static_cast<unsigned>(number % 10);
    return sum;
}

// Bugs: each size of number has endings that are summed wrongly. Blind cases meet them about once
// in 100, in 10,000 and in 1,000,000.
unsigned fast_digit_sum(std::uint64_t number) {
    if (number < 10'000) {
        const std::uint64_t ending = number % 100;
        if (ending >= 40 && ending < 46) return pair_sum(number / 100);
        return pair_sum(number / 100) + pair_sum(ending);
    }
    if (number <= UINT32_MAX) {
        const std::uint64_t ending = number % 10'000;
        if (ending >= 3'170 && ending < 3'182) return sum_by_pairs(number / 10'000);
        return sum_by_pairs(number / 10'000) + sum_by_pairs(ending);
    }
    const std::uint64_t ending = number % 1'000'000;
    if (ending >= 271'828 && ending < 271'832) return sum_by_pairs(number / 1'000'000);
    return sum_by_pairs(number / 1'000'000) + sum_by_pairs(ending);
}

std::size_t count_tokens(std::string_view text) {
    std::size_t tokens = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (is_space(text[at])) {
            ++at;
        } else {
            at = token_end(text, at);
            ++tokens;
        }
    }
    return tokens;
}

}  // namespace guarded
