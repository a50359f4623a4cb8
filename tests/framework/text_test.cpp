// Text as it reaches a terminal or a page.

#include <lockstep/game.hpp>

#include "lockstep/src/adapters/options/command.hpp"
#include "lockstep/src/render/chart.hpp"
#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <gtest/gtest.h>

namespace lockstep::detail {
namespace {

using namespace std::string_literals;

TEST(text, widths_are_in_columns) {
    EXPECT_EQ(width_of("3×3"), 3U);
    EXPECT_EQ(width_of("예제 1"), 6U);
    EXPECT_EQ(width_of("e\u0301"), 1U);
    EXPECT_EQ(width_of("\u1112\u1161\u11ab"), 2U);  // 한, in parts
}

TEST(text, cutting_keeps_characters_whole) {
    EXPECT_EQ(cut_to("a예제", 4), "a예");
    EXPECT_EQ(cut_to("a예제", 5), "a예제");
    EXPECT_EQ(excerpt("예제\n입력", 6), "\"예제\\n...\"");
    EXPECT_EQ(abridged(std::string(999, 'a') + "é예", 2), std::string(999, 'a') + "é...\n");
}

TEST(text, control_codes_and_invalid_bytes_are_spelt_out) {
    // NOLINTNEXTLINE(misc-misleading-bidirectional)
    EXPECT_EQ(printable("예\t\n\r\x7f\u009b\xed\xa0\x80\u202e\u202c"),
              "예\t\n\\x0d\\x7f\\xc2\\x9b\\xed\\xa0\\x80\\xe2\\x80\\xae\\xe2\\x80\\xac");
}

TEST(text, utf16_is_read_in_either_order_and_refused_if_damaged) {
    EXPECT_EQ(to_utf8("\xfe\xff\0a\xd8\x3d\xde\0"s, "f"), "a\U0001f600");
    EXPECT_EQ(to_utf8("\xff\xfez\0\x3d\xd8\0\xde"s, "f"), "z\U0001f600");
    // A lone low surrogate, a lone high one, one at the end, and half a unit.
    for (const std::string& damage : {"\xdc\0\0a"s, "\xd8\0\0b"s, "\0a\xd8\0"s, "\0a\0"s})
        EXPECT_THROW(to_utf8("\xfe\xff" + damage, "f"), InputError);
}

TEST(text, a_row_of_marks_is_a_title_only_before_a_number) {
    EXPECT_EQ(Reader("・・・\n7").number("a digit", 0, 9), 7);
    Reader board("・Board 1\n■□■\n");
    board.skip_titles();
    EXPECT_EQ(board.word("a row"), "■□■");
}

TEST(text, tables_line_up_and_are_printable) {
    EXPECT_EQ(table({{"예제", "1"}, {"\x1b", "22"}, {"a", "3"}}, "lr"),
              "예제   1\n"
              "\\x1b  22\n"
              "a      3\n");
}

TEST(text, pictures_line_up) {
    Picture one;
    one.note = "abcd";
    EXPECT_EQ(draw({{"기준", one}, {"x", one}}, false),
              " 기준     x\n"
              " abcd     abcd\n");
}

TEST(text, notes_and_progress_are_printable) {
    testing::internal::CaptureStderr();
    print_note("\x1b[2J");
    LiveLine().show("\x1b[H");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "\\x1b[2J\n\\x1b[H\n");
}

TEST(text, an_image_s_words_stay_text) {
    const std::string markup = Chart("<b>", {"<a>"}, 100).svg();
    EXPECT_NE(markup.find(">&lt;a&gt;</text>"), std::string::npos);
    EXPECT_NE(markup.find("<title>&lt;b&gt;</title>"), std::string::npos);
}

struct Plain {
    using Case = int;
    using Answer = int;

    static Case parse(Reader& reader) { return reader.number("a digit", 0, 9); }
    static std::string print(const Case& input) { return std::to_string(input); }
};

TEST(help, examples_name_the_program_s_own_game) {
    const auto same = [](const int& number) { return number; };
    Game<Plain> game("my game", same);
    game.engine("absent", same, {.available = false})
        .engine("fast", same)
        .generator("any", [](Random& random) { return random.between(0, 9); });
    Command command{};
    command.name = command.summary = command.usage = "go";
    command.examples = {"go {name} {engine}", "go {mutant}"};
    const auto examples = [&] {
        const Games games = {game};
        std::array<std::string, 2> words = {"mine", "--help"};
        std::array argv = {words[0].data(), words[1].data()};
        testing::internal::CaptureStdout();
        run_program(2, argv.data(), {command}, {subjects_of(games)});
        const std::string help = testing::internal::GetCapturedStdout();
        return help.substr(help.find("Examples:"));
    };
    EXPECT_EQ(examples(), "Examples:\n  mine go 'my game' fast\n");
    game.mutant("slip", "", same).mutant("slide", "", same);
    EXPECT_EQ(examples(), "Examples:\n  mine go 'my game' fast\n  mine go mutant:slip\n");
}

}  // namespace
}  // namespace lockstep::detail
