#pragma once

// Three small pieces of code, each with one bug.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

// As in a web form: a space becomes "+", and an awkward byte "%" and two hexadecimal digits.
inline std::string encode(const std::string& bytes) {
    const char* const digits = "0123456789ABCDEF";
    std::string text;
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        if (code < ' ' || code > '~' || byte == '%') {  // The bug: "+" is awkward too.
            text += {'%', digits[code / 16], digits[code % 16]};
        } else {
            text += byte == ' ' ? '+' : byte;
        }
    }
    return text;
}

inline std::string decode(const std::string& text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '%') {
            bytes += static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16));
            at += 2;
        } else {
            bytes += text[at] == '+' ? ' ' : text[at];
        }
    }
    return bytes;
}

inline int count_one_by_one(std::uint64_t bits) {
    int count = 0;
    for (; bits != 0; bits >>= 1) count += static_cast<int>(bits & 1);
    return count;
}

// Sums neighbouring fields of 1, 2, 4, ... bits.
inline int count_in_parallel(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555'5555'5555'5555;
    bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
    bits = (bits + (bits >> 4)) & 0x0f0f'0f0f'0f0f'0f0f;
    bits += bits >> 8;
    bits += bits >> 16;
    bits += bits >> 32;
    return static_cast<int>(bits & 0x3f);  // The bug: the count can need seven bits.
}

// A queue of fixed capacity. It cannot be copied.
class Ring {
public:
    explicit Ring(std::size_t capacity) : slots_(new int[capacity]), capacity_(capacity) {}

    void push(int value) { slots_[pushed_++ % capacity_] = value; }
    int pop() { return slots_[popped_++ % capacity_]; }
    // The bug: a full ring looks empty.
    std::size_t size() const { return (pushed_ - popped_) % capacity_; }

private:
    std::unique_ptr<int[]> slots_;  // NOLINT(modernize-avoid-c-arrays)
    std::size_t capacity_;
    std::size_t pushed_ = 0;
    std::size_t popped_ = 0;
};
