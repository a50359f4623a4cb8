#include "lockstep/src/game/answers.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/unicode.hpp"

namespace lockstep::detail {
namespace {

// Removes the last token from `text` and returns it. Empty when there is none.
std::string_view pop_token(std::string_view& text) {
    constexpr std::string_view spaces = " \t\r\n\v\f";
    text = text.substr(0, text.find_last_not_of(spaces) + 1);
    const std::string_view token = text.substr(text.find_last_of(spaces) + 1);
    text.remove_suffix(token.size());
    return token;
}

std::string bare_words(std::string_view text, bool untitled = false) {
    Reader reader(text);
    if (untitled) reader.skip_titles();
    std::string words;
    while (!reader.at_end()) words.append(reader.word("")) += ' ';
    return words;
}

}  // namespace

bool same_tokens(std::string_view expected, std::string_view output) {
    while (!expected.empty() || !output.empty()) {
        if (pop_token(expected) != pop_token(output)) return false;
    }
    return true;
}

std::string_view last_tokens(std::string_view expected, std::string_view output) {
    std::string_view before = output;
    while (!pop_token(expected).empty()) pop_token(before);
    return output.substr(before.size());
}

std::optional<std::string> read_answer_beside(const Path& input) {
    const Path beside = Path(input).replace_extension(".out");
    std::error_code ignored;
    if (input == "-" || beside == input || !std::filesystem::exists(beside, ignored)) {
        return std::nullopt;
    }
    return read_file(beside);
}

bool gives_answer(const std::string& bytes, std::string_view answer) {
    const std::string text = to_utf8(bytes);
    const std::string expected = bare_words(answer);
    return bytes == answer || same_tokens(expected, bare_words(text)) ||
           same_tokens(expected, bare_words(text, true));
}

}  // namespace lockstep::detail
