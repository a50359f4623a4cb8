#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Small functions, each with a bug behind a condition that blind testing almost never meets. The
// comments here say what each should do, and those in guarded.cpp say what is wrong.

namespace guarded {

// The key that was stored in a hash table's slot.
std::optional<std::uint32_t> read_slot(std::uint32_t word);

// A Windows time stamp, counted from 1970 instead of 1601. Every stamp has one.
std::optional<std::uint64_t> unix_ticks(std::uint64_t stamp);

struct Device {
    std::uint32_t vendor;
    std::uint32_t product;
    std::uint32_t subsystem;
    std::uint32_t firmware;
};

// How many requests the device may be given at once: at least one.
int queue_depth(const Device& device);

// The four letters of a PNG chunk's tag, or nothing if it is not a known one.
std::optional<std::string_view> chunk_name(std::uint32_t tag);

// Each gives back the bytes that were stored.
std::string_view load_blob(std::string_view stored);
std::string_view load_message(std::string_view stored);
std::string_view load_setting(const std::string& stored);
std::string_view load_sector(std::string_view stored);

// What a transfer of one coin does to the bank's total: nothing.
int transfer_imbalance(std::uint64_t from, std::uint64_t to);

// How many of `length` bytes from `offset` go on one disc or the next: all.
std::uint64_t bytes_burnt(std::uint64_t offset, std::uint64_t length);

struct Scrambler {
    std::uint64_t mask;
    std::uint64_t offset;
};

// Whether a link passes this scrambled word on. It should pass them all.
bool delivers(const Scrambler& scrambler, std::uint64_t word);

enum class Button : std::uint8_t { up, down, left, right, a, b, select, start };

// Only a key should open it, and it has no keyhole.
class Lock {
public:
    void press(Button button);
    bool is_open() const;

private:
    int matched_ = 0;
};

// The sum of a number's decimal digits.
unsigned plain_digit_sum(std::uint64_t number);
unsigned fast_digit_sum(std::uint64_t number);

// Counts words, numbers, quoted strings and signs. It has no bug.
std::size_t count_tokens(std::string_view text);

}  // namespace guarded
