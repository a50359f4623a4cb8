#include "lockstep/src/search/dictionary.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

std::string word_in(std::string_view line, const std::string& place) {
    const auto refuse = [&](std::string_view found, std::string_view expected) {
        throw InputError(fmt::format("{}: found {}, expected {}", place, excerpt(found), expected));
    };
    const std::size_t open = line.find('"');
    const std::string name = trimmed(line.substr(0, open));
    if (open == std::string_view::npos || (!name.empty() && !name.ends_with('=')))
        refuse(line, R"(name="word" or "word")");
    if (open + 1 == line.size() || !line.ends_with('"'))
        refuse(line, "the line to end with a closing quote");
    std::string word;
    for (auto rest = line.substr(open + 1, line.size() - open - 2); !rest.empty();) {
        const auto byte = rest.starts_with("\\x") && rest.size() >= 4
                              ? number_from<std::uint8_t>(rest.substr(2, 2), 16)
                              : std::nullopt;
        const bool is_escape = rest.starts_with(R"(\\)") || rest.starts_with(R"(\")");
        if (rest[0] == '\\' && !byte && !is_escape)
            refuse(rest.substr(0, 4), R"(one of the escapes \\, \" and \xNN)");
        word += byte ? static_cast<char>(*byte) : rest[is_escape ? 1 : 0];
        rest.remove_prefix(byte ? 4 : is_escape ? 2 : 1);
    }
    return word;
}

}  // namespace

std::vector<std::string> read_dictionary(const std::string& path) {
    constexpr std::size_t longest_word = 4096;
    std::vector<std::string> words;
    const auto add = [&](std::string word, const std::string& place) {
        if (word.size() > longest_word)
            throw InputError(fmt::format("{}: found a word of {} bytes, expected at most {}", place,
                                         word.size(), longest_word));
        if (!word.empty()) words.push_back(std::move(word));
    };
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        for (const Path& file : files_under(path)) add(read_file(file), path_text(file));
    } else {
        const std::string text =
            with_replaced(with_replaced(read_text(path), "\r\n", "\n"), "\r", "\n");
        for (std::size_t number = 0; const std::string_view raw : lines_of(text)) {
            const std::string place = fmt::format("{}: line {}", printable(path), ++number);
            const std::string line = trimmed(raw);
            if (!line.empty() && line[0] != '#') add(word_in(line, place), place);
        }
    }
    if (words.empty()) throw InputError(printable(path) + ": found no word in this dictionary");
    return words;
}

}  // namespace lockstep::detail
