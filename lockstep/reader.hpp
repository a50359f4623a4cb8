#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

// The user's input or usage is at fault. The command line prints the message and exits with 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Reads a case's text as people really have it: pasted from a page, or saved on Windows.
// Every refusal is an InputError with the source, the line, what was found and what was expected.
class Reader {
public:
    // `text` is UTF-8. Both arguments must outlive the reader.
    explicit Reader(std::string_view text, std::string_view source = "input")
        : text_(text), source_(source) {}

    // The next number, which must lie from `low` to `high`. `what` names it: "the grid's size".
    // If a text starts with a number, the titles before it are skipped.
    int number(std::string_view what, int low, int high) {
        // Most of a clean file is single digits between single spaces. A branch on the sign is
        // faster than arithmetic, which would make each number wait for the one before it.
        if (position_ < quick_end_) [[likely]] {
            const char* const token = text_.data() + position_ + 1;
            if (is_lone_digit(token, low, high)) [[likely]] {
                position_ += 2;
                return token[0] - '0';
            }
            if (low < 0 && token[0] == '-' &&
                is_lone_digit(token + 1, -std::int64_t{high}, -std::int64_t{low})) {
                position_ += 3;
                return '0' - token[1];
            }
        }
        return static_cast<int>(long_number(what, low, high));
    }

    std::int64_t long_number(std::string_view what, std::int64_t low, std::int64_t high);

    // Skips titles, such as "Sample Input 1".
    void skip_titles();

    // The next run of characters between separators.
    std::string_view word(std::string_view what);

    // The index of the next word, which must be one of `words`.
    std::size_t one_of(std::string_view what, const std::vector<std::string_view>& words);

    // Everything unread, for a format that has its own parser.
    std::string_view rest();

    // Whether only separators are left.
    bool at_end();

    // An upper bound on the numbers left, so that no header can cause a huge allocation.
    std::size_t most_left() const { return (text_.size() - position_ + 1) / 2; }

    // Refuses the input at the line last read.
    [[noreturn]] void reject(std::string_view found, std::string_view expected) const;

    // Refuses the input unless all of it was read. The framework calls this after `parse`.
    void expect_end();

    const std::vector<std::string_view>& skipped_titles() const { return titles_; }

private:
    // Whether `text` starts with one digit from `low` to `high`, then a space or a newline.
    static bool is_lone_digit(const char* text, std::int64_t low, std::int64_t high) {
        static constexpr std::array<bool, 256> ends_number = [] {
            std::array<bool, 256> table{};
            table[' '] = table['\n'] = true;
            return table;
        }();
        const int digit = text[0] - '0';
        return digit >= 0 && digit <= 9 && digit >= low && digit <= high &&
               ends_number[static_cast<unsigned char>(text[1])];
    }

    void skip_separators();
    std::string_view next_token();

    std::string_view text_;
    std::string_view source_;
    std::size_t position_ = 0;
    // Before this position, number() may take the next byte for a separator, and read three more.
    // It is 0 until a token has been read; from then on, reading always stops at a separator.
    std::size_t quick_end_ = 0;
    std::vector<std::string_view> titles_;
};

}  // namespace lockstep
