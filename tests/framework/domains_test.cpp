#include <lockstep/gen.hpp>

#include "drawing.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cfloat>
#include <climits>
#include <cmath>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>
#include <variant>

namespace {

enum class Suit : std::uint8_t { clubs, hearts, spades };

class Even {
public:
    explicit Even(int half) : value_(2 * half) {}
    int value() const { return value_; }

private:
    int value_;
};

}  // namespace

template <>
struct lockstep::gen::Default<Suit> {
    static auto domain() { return gen::element_of({Suit::hearts, Suit::spades}); }
};

template <>
struct lockstep::gen::Default<Even> {
    static auto domain() { return gen::build<Even>(gen::between(1, 50)); }
};

namespace lockstep::test {
namespace {

using detail::show;

struct Empty {};

struct Point {
    int x;
    int y;
};

struct Card {
    Suit suit;
    Even rank;  // has no default constructor
};

struct Nested {
    std::optional<Point> corner;
    std::array<bool, 2> flags;
    Empty nothing;
    std::optional<std::vector<int>> more;
};

struct Header {
    std::uint8_t magic[20];  // NOLINT(modernize-avoid-c-arrays)
    int version;
};

struct Tree {
    std::vector<Tree> children;
};

struct Link {
    int value;
    std::unique_ptr<Link> next;
};

int depth_of(const Tree& tree) {
    int deepest = 0;
    for (const Tree& child : tree.children) deepest = std::max(deepest, 1 + depth_of(child));
    return deepest;
}

template <class Range, class Holds>
int count(const Range& values, const Holds& holds) {
    int found = 0;
    for (const auto& value : values) found += holds(value) ? 1 : 0;
    return found;
}

template <class T>
bool has(const std::vector<T>& values, std::type_identity_t<T> wanted) {
    return std::find(values.begin(), values.end(), wanted) != values.end();
}

template <class T>
bool reaches_limits() {
    using Limits = std::numeric_limits<T>;
    const auto values = sample(gen::any<T>());
    return values[0] == 0 && has(values, Limits::min()) && has(values, Limits::max()) &&
           has(values, 1) && has(values, static_cast<T>(-1));
}

template <class T>
void expect_special_values() {
    using Limits = std::numeric_limits<T>;
    const auto values = sample(gen::any<T>(), 10'000);
    EXPECT_GT(count(values, [](T it) { return std::isnan(it); }), 20);
    EXPECT_GT(count(values, [](T it) { return it == 0 && std::signbit(it); }), 20);
    for (const T wanted : {Limits::infinity(), -Limits::infinity(), Limits::max(), Limits::lowest(),
                           Limits::min(), Limits::denorm_min(), T{1}, T{0.5}}) {
        EXPECT_TRUE(has(values, wanted)) << wanted;
    }
    EXPECT_EQ(count(sample(gen::finite<T>()), [](T it) { return !std::isfinite(it); }), 0);
}

template <class T>
void expect_to_fill(T low, T high) {
    const auto values = sample(gen::between(low, high));
    EXPECT_EQ(count(values, [&](T it) { return !(low <= it && it <= high); }), 0) << show(low);
    EXPECT_TRUE(has(values, low) && has(values, high)) << show(low) << " to " << show(high);
}

template <class T>
std::string shown(const detail::Values& choices) {
    return show(replayed(gen::any<T>(), choices));
}

template <class T>
std::set<std::size_t> lengths_of(const gen::Domain<T>& domain) {
    std::set<std::size_t> lengths;
    for (const T& value : sample(domain)) lengths.insert(value.size());
    return lengths;
}

static_assert(
    std::same_as<decltype(gen::one_of(gen::just("null"), gen::bytes())), gen::Domain<std::string>>);

TEST(Domains, IntegersReachTheirLimits) {
    EXPECT_TRUE(reaches_limits<signed char>());
    EXPECT_TRUE(reaches_limits<unsigned char>());
    EXPECT_TRUE(reaches_limits<short>());
    EXPECT_TRUE(reaches_limits<unsigned short>());
    EXPECT_TRUE(reaches_limits<int>());
    EXPECT_TRUE(reaches_limits<unsigned>());
    EXPECT_TRUE(reaches_limits<long long>());
    EXPECT_TRUE(reaches_limits<std::uint64_t>());
}

TEST(Domains, IntegersComeInEveryWidth) {
    const auto values = sample(gen::any<std::uint64_t>(), 10'000);
    std::set<std::uint64_t> widths;
    for (const auto value : values)
        widths.insert(static_cast<std::uint64_t>(std::bit_width(value)));
    EXPECT_EQ(widths.size(), 65U);
    EXPECT_GT(count(values, [](auto it) { return it >> 63 != 0; }), 500);
}

TEST(Domains, WideIntegersAreBothSmallAndLarge) {
    const auto values = sample(gen::any<detail::Int128>());
    EXPECT_TRUE(has(values, -1) && has(values, 1));
    EXPECT_GT(count(values, [](auto it) { return it >> 120 > 0; }), 50);
    EXPECT_GT(count(values, [](auto it) { return it >> 120 < -1; }), 50);
    EXPECT_GT(count(sample(gen::any<detail::Uint128>()), [](auto it) { return it >> 127 != 0; }),
              50);
}

TEST(Domains, FloatingPointHasItsSpecialValues) {
    expect_special_values<float>();
    expect_special_values<double>();
    expect_special_values<long double>();
}

TEST(Domains, BetweenReachesBothEndsAndNoFurther) {
    expect_to_fill(-3, 1000);
    expect_to_fill(INT_MIN, -7);
    expect_to_fill(5, 5);
    expect_to_fill('a', 'z');
    expect_to_fill<std::uint64_t>(1, UINT64_MAX);
    expect_to_fill(0.1, 0.3);
    expect_to_fill(-2.5, -1e-300);
    expect_to_fill(0.0, HUGE_VAL);
    expect_to_fill(-1e30, 7.0);
    expect_to_fill(0.1F, 1e30F);
    expect_to_fill(0.1L, 0.3L);
}

TEST(Domains, ValuesAreOftenEqual) {
    const auto numbers = sample(gen::any<std::pair<std::uint64_t, std::uint64_t>>());
    EXPECT_GT(count(numbers, [](auto it) { return it.first == it.second && it.first > 1 << 20; }),
              20);
    const auto texts = sample(gen::any<std::pair<std::string, std::string>>());
    EXPECT_GT(
        count(texts, [](const auto& it) { return it.first == it.second && it.first.size() > 4; }),
        10);
}

TEST(Domains, ACaseMaySwitchAlternativesOff) {
    const auto lists = sample(gen::vector_of(gen::element_of({0, 1, 2, 3}), {100, 100}));
    const auto kinds = [](const auto& list) { return std::set(list.begin(), list.end()).size(); };
    EXPECT_GT(count(lists, [&](const auto& it) { return kinds(it) == 2; }), 100);
    EXPECT_GT(count(lists, [&](const auto& it) { return kinds(it) == 4; }), 100);
}

TEST(Domains, WeightsAreFollowed) {
    const auto values =
        sample(gen::weighted<int>({{1, gen::just(0)}, {9, gen::just(1)}, {0, gen::just(2)}}));
    const int rare = count(values, [](int it) { return it == 0; });
    EXPECT_GT(rare, 100);
    EXPECT_LT(rare, 700);
    EXPECT_FALSE(has(values, 2));
}

TEST(Domains, ChoicesComeFromAnyContainerOrDomain) {
    const auto distinct = [](const auto& domain) {
        const auto values = sample(domain);
        return show(std::set(values.begin(), values.end()));
    };
    EXPECT_EQ(distinct(gen::element_of("xyz")), "{'x', 'y', 'z'}");
    EXPECT_EQ(distinct(gen::element_of(std::set{4, 8})), "{4, 8}");
    EXPECT_EQ(distinct(gen::element_of<std::string>({"a", "b"})), R"({"a", "b"})");
    EXPECT_EQ(distinct(gen::one_of(gen::between(1, 2), gen::just(9))), "{1, 2, 9}");
    EXPECT_EQ(distinct(gen::optional_of(gen::just(3))), "{std::nullopt, 3}");
}

TEST(Domains, LengthsAreKeptAndReached) {
    EXPECT_EQ(lengths_of(gen::bytes({2, 4})), (std::set<std::size_t>{2, 3, 4}));
    EXPECT_EQ(lengths_of(gen::container_of<std::set<int>>(gen::between(1, 5), {4, 9})),
              (std::set<std::size_t>{4, 5}));
    EXPECT_EQ(*lengths_of(gen::bytes({.max = 1000})).rbegin(), 1000U);
    const auto free = lengths_of(gen::any<std::vector<int>>());
    EXPECT_TRUE(free.contains(0) && free.contains(1));
    EXPECT_GT(*free.rbegin(), 256U);
}

TEST(Domains, StringsHoldEveryByte) {
    std::set<char> seen;
    for (const auto& text : sample(gen::any<std::string>())) seen.insert(text.begin(), text.end());
    EXPECT_EQ(seen.size(), 256U);
}

TEST(Domains, Utf8IsValidAndHasEveryLengthOfCharacter) {
    std::set<char32_t> seen;
    for (const std::string& text : sample(gen::utf8())) {
        for (std::string_view rest = text; !rest.empty();) {
            const auto code = detail::first_code_point(rest);
            ASSERT_TRUE(code) << show(text);
            seen.insert(code->value);
            rest.remove_prefix(code->length);
        }
    }
    for (const char32_t edge : {U'\0', U'\x7f', U'\x80', U'\x7ff', U'\x800', U'\xe000', U'\xffff',
                                U'\x10000', U'\x10ffff'}) {
        EXPECT_TRUE(seen.contains(edge)) << show(edge);
    }
}

TEST(Domains, EveryStandardContainerIsDrawn) {
    const detail::Values two_ones = {1, 1, 1, 1, 0};
    EXPECT_EQ(shown<std::vector<bool>>(two_ones), "{true, true}");
    EXPECT_EQ(shown<std::deque<int>>(two_ones), "{1, 1}");
    EXPECT_EQ(shown<std::list<int>>(two_ones), "{1, 1}");
    EXPECT_EQ(shown<std::set<int>>(two_ones), "{1}");
    EXPECT_EQ(shown<std::multiset<int>>(two_ones), "{1, 1}");
    EXPECT_EQ(shown<std::unordered_set<int>>(two_ones), "{1}");
    EXPECT_EQ(shown<std::wstring>(two_ones), R"(L"bb")");
    EXPECT_EQ(shown<std::bitset<5>>(two_ones), R"(std::bitset<5ul>("01111"))");
    EXPECT_EQ(shown<std::forward_list<int>>({1, 4, 1, 5, 0}), "{4, 5}");
    EXPECT_EQ(replayed(gen::any<std::stack<int>>(), {1, 4, 1, 5, 0}).top(), 5);
    EXPECT_EQ(replayed(gen::any<std::queue<int>>(), {1, 4, 1, 5, 0}).front(), 4);
    EXPECT_EQ(replayed(gen::any<std::priority_queue<int>>(), {1, 6, 1, 5, 0}).top(), 6);
    const detail::Values one_key_twice = {1, 7, 1, 1, 7, 0, 0};
    EXPECT_EQ((shown<std::unordered_map<int, bool>>(one_key_twice)), "{{7, true}}");
    EXPECT_EQ((shown<std::multimap<int, bool>>(one_key_twice)), "{{7, true}, {7, false}}");
    EXPECT_EQ((shown<std::map<int, std::unique_ptr<int>>>({1, 7, 1, 3, 0})),
              "{{7, std::make_unique<int>(3)}}");
}

TEST(Domains, AggregatesAreDrawnFromTheirMembers) {
    EXPECT_EQ(shown<Empty>({}), "lockstep::test::Empty{}");
    EXPECT_EQ(shown<Nested>({1, 3, 4, 0, 1, 1, 0}),
              "lockstep::test::Nested{lockstep::test::Point{3, 4}, {false, true}, "
              "lockstep::test::Empty{}, std::vector<int>{}}");
    detail::Values choices(21, 9);
    choices.back() = -2;
    const Header header = replayed(gen::any<Header>(), choices);
    EXPECT_EQ(header.magic[19], 9);
    EXPECT_EQ(header.version, -2);
}

TEST(Domains, ATypesOwnDefaultIsUsedWhereverItIs) {
    for (const auto& hand : sample(gen::any<std::array<Card, 2>>(), 200)) {
        EXPECT_NE(hand[0].suit, Suit::clubs);
        EXPECT_TRUE(hand[1].rank.value() % 2 == 0 && hand[1].rank.value() >= 2);
    }
}

TEST(Domains, RecursiveTypesEndAndGoDeep) {
    EXPECT_GT(count(sample(gen::any<Tree>()), [](const Tree& it) { return depth_of(it) > 3; }), 50);
    EXPECT_GT(
        count(sample(gen::any<Link>()), [](const Link& it) { return it.next && it.next->next; }),
        50);
}

TEST(Domains, RecursionKeepsToItsBound) {
    const auto node = [](const gen::Domain<Tree>& subtree) {
        return gen::build<Tree>(gen::vector_of(subtree, {2, 2}));
    };
    std::set<int> depths;
    for (const Tree& tree : sample(gen::recursive(gen::just(Tree{}), node, 3))) {
        depths.insert(depth_of(tree));
    }
    EXPECT_EQ(depths, (std::set{0, 1, 2, 3}));
}

TEST(Domains, GridsAreRectanglesOfEverySize) {
    std::set<std::pair<std::size_t, std::size_t>> sizes;
    for (const auto& grid : sample(gen::grid(gen::any<bool>(), {1, 3}, {2, 5}))) {
        for (const auto& row : grid) ASSERT_EQ(row.size(), grid[0].size());
        sizes.emplace(grid.size(), grid[0].size());
    }
    EXPECT_EQ(sizes.size(), 12U);
}

TEST(Domains, MapFilterAndDependentDrawsCompose) {
    const auto odd = gen::between(0, 99).filter([](int it) { return it % 2 == 1; });
    const auto pairs = gen::from([&] {
                           const int high = draw(odd);
                           return Point{draw(gen::between(0, high)), high};
                       }).map([](Point it) { return std::make_unique<Point>(it); });
    EXPECT_EQ(count(sample(pairs), [](const auto& it) { return it->y % 2 == 1 && it->x <= it->y; }),
              2000);
}

TEST(Domains, WhatCannotBeMetRejectsTheCase) {
    EXPECT_THROW(value_in_case(gen::any<int>().filter([](int) { return false; }), 5),
                 detail::Rejection);
    EXPECT_TRUE(detail::CaseScope::rejection().starts_with("filter at domains_test.cpp:"));
    EXPECT_THROW(value_in_case(gen::container_of<std::set<bool>>(gen::any<bool>(), {3, 3}), 5),
                 detail::Rejection);
}

TEST(Domains, OneWithNoValueIsRefused) {
    EXPECT_THROW(gen::between(1, 0), std::invalid_argument);
    EXPECT_THROW(gen::between<double>(0, NAN), std::invalid_argument);
    EXPECT_THROW(gen::element_of(std::vector<int>()), std::invalid_argument);
    EXPECT_THROW(gen::element_of(""), std::invalid_argument);
    EXPECT_THROW(gen::weighted<int>({{0, gen::just(1)}}), std::invalid_argument);
    EXPECT_THROW(gen::bytes({3, 2}), std::invalid_argument);
    EXPECT_THROW(gen::grid(gen::just(1), {3, 2}), std::invalid_argument);
    EXPECT_THROW(gen::grid(gen::just(1), {1, 2}, {.min = 1}), std::invalid_argument);
}

TEST(Domains, ReplayingARecordGivesTheSameValue) {
    using Mixed = std::tuple<double, float, long double, std::string, std::set<int>, Link, Tree,
                             std::variant<std::monostate, char32_t, detail::Int128>>;
    const auto domain = gen::any<Mixed>();
    for (std::uint64_t ordinal = 0; ordinal < 300; ++ordinal) {
        const std::string unrecorded = show(value_in_case(domain, ordinal));
        const detail::Tape tape;
        ASSERT_EQ(show(value_in_case(domain, ordinal)), unrecorded);
        ASSERT_EQ(show(replayed(domain, tape.record().values())), unrecorded);
    }
}

// Users' pinned cases are these numbers. If this test must change, theirs stop meaning the same.
TEST(Domains, ChoicesKeepTheirMeaning) {
    EXPECT_EQ(shown<int>({-5}), "-5");
    EXPECT_EQ(shown<detail::Int128>({1, -1}), "18446744073709551615u");
    EXPECT_EQ(shown<std::string>({1, 0, 1, 25, 1, 96, 1, 255, 0}), R"("azA\377")");
    EXPECT_EQ(shown<char32_t>({0xd800}), R"(U'\ue000')");
    EXPECT_EQ(shown<double>({1074, 0x3ff8000000000000, 1}), "-1.5");
    EXPECT_EQ(shown<double>({0, 0x3ff8000000000000, 0}), "2.0");
    EXPECT_EQ(shown<float>({0, 0x7ff0000000000001, 0}), "NAN");
    EXPECT_EQ(shown<long double>({1, 0x3ff8000000000000, 0, 2, 3}), "12.0L");
    EXPECT_EQ((shown<std::tuple<std::optional<int>, std::variant<bool, int>>>({1, 4, 1, 6})),
              "{4, 6}");
    EXPECT_EQ(show(replayed(gen::utf8(), {1, 0xe9, 0})), R"("\303\251")");
    EXPECT_EQ(replayed(gen::element_of({10, 20, 30}), {2}), 30);
    EXPECT_EQ(replayed(gen::one_of(gen::just(0), gen::between(5, 9)), {1, 7}), 7);
    EXPECT_EQ(replayed(gen::any<int>().filter([](int it) { return it > 5; }), {1, 8}), 8);
    EXPECT_EQ(show(replayed(gen::grid(gen::any<int>()), {2, 2, 5, 6, 7, 8})), "{{5, 6}, {7, 8}}");
    const auto negated = [](const gen::Domain<int>& it) { return it.map(std::negate()); };
    EXPECT_EQ(replayed(gen::recursive(gen::any<int>(), negated, 1), {1, 0, 4}), -4);
}

}  // namespace
}  // namespace lockstep::test
