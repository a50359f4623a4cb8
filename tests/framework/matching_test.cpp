#include "drawing.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <set>

namespace lockstep::test {
namespace {

// It keeps to what std::regex reads alike, and repeats no group that could backtrack for long.
std::string any_pattern(Random& random, int depth) {
    std::string pattern;
    for (int left = random.between(1, 3); left > 0; --left) {
        const bool is_group = depth > 0 && random.one_in(3);
        pattern +=
            is_group
                ? random.pick({"(", "(?:"}) + any_pattern(random, depth - 1) + ')'
                : random.pick({"a",         "Z",      "-",         "(é)",        ".",
                               R"(\d)",     R"(\D)",  R"(\w)",     R"(\W)",      R"(\s)",
                               R"(\S)",     R"(\.)",  R"(\\)",     R"(\n)",      R"(\x41)",
                               "[a-f]",     "[^a-z]", R"([\d_-])", R"([^\s\]])", "[[:upper:]5]",
                               R"([\b\t])", "[+--]"});
        pattern += is_group ? random.pick({"", "?", "{2}", "{0,2}"})
                            : random.pick({"", "", "?", "{3}", "{1,3}", "{0,2}?", "{0}"});
        if (random.one_in(4)) pattern += '|';
    }
    return pattern;
}

TEST(Matching, std_regex_matches_all_that_it_gives) {
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const std::string pattern =
            any_pattern(random, 2) + random.pick({"", "x*", "[0-3]+?", "y{2,}"});
        const std::regex expected(pattern);
        const auto texts = sample(gen::matching(pattern), 40);
        for (const std::string& text : texts) {
            ASSERT_TRUE(std::regex_match(text, expected)) << pattern << ' ' << detail::show(text);
            ASSERT_LE(texts.front().size(), text.size()) << pattern;
        }
    }
}

TEST(Matching, it_gives_all_that_std_regex_matches) {
    for (const char* const pattern : {"^(a|bc?){1,2}$", "[ab]{0,2}c?|b", "(a?b){0,2}"}) {
        const std::regex expected(pattern);
        std::set<std::string> matches;
        std::vector<std::string> all = {""};
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (std::regex_match(all[i], expected)) matches.insert(all[i]);
            for (char next = 'a'; next <= 'c' && all[i].size() < 4; ++next)
                all.push_back(all[i] + next);
        }
        const auto texts = sample(gen::matching(pattern));
        EXPECT_EQ(std::set(texts.begin(), texts.end()), matches) << pattern;
    }
}

TEST(Matching, a_character_is_a_code_point) {
    const auto texts = sample(gen::matching(R"(é{2}[α-β]\u20ac\ud83d\ude00)"));
    EXPECT_EQ(std::set(texts.begin(), texts.end()), (std::set<std::string>{"ééα€😀", "ééβ€😀"}));
}

TEST(Matching, what_it_cannot_give_is_refused_with_its_position) {
    const std::vector<std::tuple<std::string, int, const char*>> cases = {
        {R"((é)\1)", 4, "back-reference"},
        {"a(?=b)", 2, "lookahead"},
        {"(?<!a)b", 1, "lookbehind"},
        {R"(a\b)", 2, "word boundary"},
        {"a^b", 2, "anchor"},
        {"(a$)+", 3, "anchor"},
        {"a(b", 2, "never closed"},
        {"a)", 2, "closes no"},
        {"[a", 1, "never closed"},
        {"[z-a]", 2, "no range"},
        {"a**", 3, "nothing to repeat"},
        {"a{3,2}", 2, "out of order"},
        {"a{,2}", 2, "expected {n}"},
        {"[]", 1, "no character"},
        {R"([^\s\S])", 1, "no character"},
        {R"(\p{L})", 1, "not supported"},
        {R"(a\)", 2, "backslash"},
        {R"(\xZ)", 1, "hexadecimal"},
        {"(a{5000}){5000}", 10, "million"},
        {std::string(5000, '('), 101, "nested"}};
    for (const auto& [pattern, position, cause] : cases) {
        std::string message;
        try {
            gen::matching(pattern);
        } catch (const std::invalid_argument& error) {
            message = error.what();
        }
        EXPECT_NE(message.find("position " + std::to_string(position) + ' '), message.npos)
            << message;
        EXPECT_NE(message.find(cause), message.npos) << message;
    }
}

}  // namespace
}  // namespace lockstep::test
