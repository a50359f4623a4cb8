#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// An input as lines of tokens, and changes to it.

namespace lockstep::detail::text_edits {

using Indices = std::vector<std::size_t>;

struct Token {
    std::string_view text;
    std::size_t line;
    std::optional<std::int64_t> number;  // if that is how it would be printed
};

struct Line {
    std::size_t first;  // token
    std::size_t width;
    std::string_view ending;  // all the space after its last token
};

// Nothing for "007", "+1" or "-0".
std::optional<std::int64_t> whole_number(std::string_view text);

class Document {
public:
    explicit Document(std::string whole);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    const std::string text;
    std::vector<Token> tokens;
    std::vector<Line> lines;
};

class Draft {
public:
    explicit Draft(const Document& document);

    void drop_line(std::size_t line) { dropped_lines_[line] = true; }
    void drop_token(std::size_t token) { dropped_tokens_[token] = true; }
    void replace(std::size_t token, std::string text);
    void set(std::size_t token, std::int64_t number);

    bool has_line(std::size_t line) const { return !dropped_lines_[line]; }
    bool has_token(std::size_t token) const;

    // Tokens are one space apart, as strict validators want them.
    std::string text() const;

private:
    const Document& document_;
    std::vector<bool> dropped_lines_;
    std::vector<bool> dropped_tokens_;
    std::vector<std::uint32_t> versions_;  // 0, or 1 + an index into replacements_
    std::vector<std::string> replacements_;
};

}  // namespace lockstep::detail::text_edits
