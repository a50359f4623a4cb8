#include "lockstep/src/check/text/document.hpp"

#include "lockstep/src/support/text.hpp"

#include <algorithm>

namespace lockstep::detail::text_edits {

std::optional<std::int64_t> whole_number(std::string_view text) {
    const bool is_padded = text.starts_with("-0") || (text.starts_with('0') && text.size() > 1);
    return is_padded ? std::nullopt : number_from<std::int64_t>(text);
}

Document::Document(std::string whole) : text(std::move(whole)) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest.remove_prefix(line.size());
        const std::size_t first = tokens.size();
        for (const char* begin = nullptr;
             (begin = std::ranges::find_if_not(line, is_space)) != line.end();) {
            const std::string_view word(begin, std::find_if(begin, line.end(), is_space));
            tokens.push_back({word, lines.size(), whole_number(word)});
            line = {word.end(), line.end()};
        }
        lines.push_back({first, tokens.size() - first, line});
    }
}

Draft::Draft(const Document& document)
    : document_(document),
      dropped_lines_(document.lines.size()),
      dropped_tokens_(document.tokens.size()),
      versions_(document.tokens.size()) {}

void Draft::replace(std::size_t token, std::string text) {
    replacements_.push_back(std::move(text));
    versions_[token] = static_cast<std::uint32_t>(replacements_.size());
}

void Draft::set(std::size_t token, std::int64_t number) {
    if (versions_[token] != 0 || number != document_.tokens[token].number) {
        replace(token, std::to_string(number));
    }
}

bool Draft::has_token(std::size_t token) const {
    return !dropped_tokens_[token] && has_line(document_.tokens[token].line);
}

std::string Draft::text() const {
    std::string text;
    for (std::size_t i = 0; i < document_.lines.size(); ++i) {
        if (dropped_lines_[i]) continue;
        const Line& line = document_.lines[i];
        const std::size_t start = text.size();
        for (std::size_t token = line.first; token < line.first + line.width; ++token) {
            if (dropped_tokens_[token]) continue;
            if (text.size() > start) text += ' ';
            const std::uint32_t version = versions_[token];
            text += version == 0 ? document_.tokens[token].text : replacements_[version - 1];
        }
        text += line.ending;
    }
    return text;
}

}  // namespace lockstep::detail::text_edits
