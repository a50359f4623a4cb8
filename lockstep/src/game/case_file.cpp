#include "lockstep/src/game/case_file.hpp"

#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

bool is_as_printed(const ErasedGame& game, const std::string& bytes) {
    try {
        return game.print(parse_case(game, bytes)) == bytes;
    } catch (const std::exception&) {
        return false;
    }
}

}  // namespace

AnyCase parse_case(const ErasedGame& game, std::string_view text, std::string_view source) {
    Reader reader(text, source);
    return game.parse(reader);
}

AnyCase parse_file(const ErasedGame& game, const std::string& bytes, const std::string& path,
                   std::string& note) {
    const std::string_view source = path == "-" ? std::string_view("standard input") : path;
    const std::string text = to_utf8(bytes);
    // A case's own text may start like a byte order mark.
    Reader reader(text != bytes && is_as_printed(game, bytes) ? bytes : text, source);
    AnyCase input = game.parse(reader);
    if (const auto& titles = reader.skipped_titles(); !titles.empty()) {
        note = fmt::format(
            "note: {}: skipped the title {}{}", printable(source), excerpt(titles.front()),
            titles.size() == 1 ? "" : fmt::format(" and {} more", titles.size() - 1));
    }
    return input;
}

Reason text_form_fault(const ErasedGame& game, const AnyCase& input) {
    const std::string text = game.print(input);
    try {
        if (game.same(input, parse_case(game, text))) return std::nullopt;
        return "parses as another case";
    } catch (const std::exception& error) {
        return fmt::format("does not parse, as the parser throws {}", excerpt(error.what(), 200));
    }
}

}  // namespace lockstep::detail
