#include "lockstep/src/core/case_file.hpp"

#include "lockstep/src/process/files.hpp"
#include "lockstep/src/text/terminal.hpp"
#include "lockstep/src/text/unicode.hpp"

#include <fmt/core.h>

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

AnyCase parse_case(const ErasedGame& game, std::string_view text, std::string_view source) {
    Reader reader(text, source);
    return game.parse(reader);
}

}  // namespace lockstep::detail
