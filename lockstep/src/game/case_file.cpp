#include "lockstep/src/game/case_file.hpp"

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {

AnyCase read_case(const ErasedGame& game, const std::string& path) {
    const std::string text = to_utf8(read_file(path));
    const std::string_view source = path == "-" ? std::string_view("standard input") : path;
    Reader reader(text, source);
    AnyCase input = game.parse(reader);
    if (const auto& titles = reader.skipped_titles(); !titles.empty()) {
        print_note(fmt::format(
            "note: {}: skipped the title {}{}", printable(source), excerpt(titles.front()),
            titles.size() == 1 ? "" : fmt::format(" and {} more", titles.size() - 1)));
    }
    return input;
}

std::optional<std::string> read_answer_beside(const Path& input) {
    const Path beside = Path(input).replace_extension(".out");
    std::error_code ignored;
    if (input == "-" || beside == input || !std::filesystem::exists(beside, ignored)) {
        return std::nullopt;
    }
    return to_utf8(read_file(beside));
}

bool gives_answer(std::string_view text, std::string_view answer) {
    const auto same_words = [&](Reader stated) {
        for (Reader expected(answer); !expected.at_end();) {
            if (stated.at_end() || stated.word("") != expected.word("")) return false;
        }
        return stated.at_end();
    };
    Reader untitled(text);
    untitled.skip_titles();
    return same_words(Reader(text)) || same_words(untitled);
}

AnyCase parse_case(const ErasedGame& game, std::string_view text, std::string_view source) {
    Reader reader(text, source);
    return game.parse(reader);
}

}  // namespace lockstep::detail
