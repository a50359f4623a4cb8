#include <lockstep/detail/show.hpp>

#include <gtest/gtest.h>

#include <array>
#include <bitset>
#include <cfloat>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <span>
#include <stack>
#include <stdexcept>
#include <variant>
#include <vector>

// The expression is shown exactly as it is written here, so what is shown compiles.
#define EXPECT_SHOWN_AS_WRITTEN(...) EXPECT_EQ(show(__VA_ARGS__), #__VA_ARGS__)

// The same, for what initialises a variable. The type is in parentheses.
#define EXPECT_SHOWN_AS_DECLARED(type, ...)                \
    {                                                      \
        const Within<void type>::Type value = __VA_ARGS__; \
        EXPECT_EQ(show(value), #__VA_ARGS__);              \
    }

namespace {

using lockstep::detail::show;

template <class Function>
struct Within;
template <class T>
struct Within<void(T)> {
    using Type = T;
};

enum class Colour : std::uint8_t { red, green };
enum Plain : char { letter = 'x' };
enum class Named : std::uint8_t { only };

std::ostream& operator<<(std::ostream& stream, Named /*named*/) { return stream << "Named::only"; }

struct Point {
    int x;
    int y;
};

struct Node {
    std::shared_ptr<Node> next;
};

struct Streamed {
    std::string text;

    friend std::ostream& operator<<(std::ostream& stream, const Streamed& it) {
        if (it.text.empty()) throw std::runtime_error("no text");
        return stream << it.text;
    }
};

struct Printed : Streamed {
    friend void PrintTo(const Printed& /*it*/, std::ostream* stream) { *stream << "by PrintTo"; }
};

// NOLINTBEGIN(modernize-avoid-c-arrays)
struct WithArrays {
    char name[40];
    int cells[2][2];
};

struct Large {
    int a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r;
};

struct Bits {
    unsigned low : 3;
    unsigned high : 5;
};

struct Derived : Point {
    int z;
};

struct Tagged {
    int tag;
    union {
        int whole;
        float real;
    };
};

struct Referring {
    int& target;
};

struct Abstract {
    virtual ~Abstract() = default;
    virtual void act() = 0;
};

TEST(Show, Integers) {
    EXPECT_SHOWN_AS_WRITTEN(true);
    EXPECT_SHOWN_AS_WRITTEN(-7);
    EXPECT_SHOWN_AS_WRITTEN(INT64_MIN);
    EXPECT_SHOWN_AS_WRITTEN(18446744073709551615u);
    EXPECT_SHOWN_AS_DECLARED((std::uint8_t), 200);
    EXPECT_SHOWN_AS_DECLARED((__int128_t), -3);
    EXPECT_SHOWN_AS_WRITTEN((__int128_t{-2} << 64 | 5));
    EXPECT_SHOWN_AS_WRITTEN((__uint128_t{1} << 64 | 0));
    EXPECT_SHOWN_AS_WRITTEN(std::byte(7));
}

TEST(Show, FloatingPoint) {
    EXPECT_SHOWN_AS_WRITTEN(-0.0);
    EXPECT_SHOWN_AS_WRITTEN(0.1f);
    EXPECT_SHOWN_AS_WRITTEN(0.30000000000000004);
    EXPECT_SHOWN_AS_WRITTEN(1e+100);
    EXPECT_SHOWN_AS_WRITTEN(5e-324);
    EXPECT_SHOWN_AS_WRITTEN(NAN);
    EXPECT_SHOWN_AS_WRITTEN(-INFINITY);
    for (const long double value : {1 + LDBL_EPSILON, 0.1L, LDBL_MAX, LDBL_MIN, LDBL_TRUE_MIN}) {
        EXPECT_EQ(std::strtold(show(value).c_str(), nullptr), value) << show(value);
    }
}

TEST(Show, TextIsEscaped) {
    EXPECT_SHOWN_AS_WRITTEN('\'');
    EXPECT_SHOWN_AS_WRITTEN('"');
    EXPECT_SHOWN_AS_WRITTEN('\000');
    EXPECT_SHOWN_AS_WRITTEN("it's \"a\\b\"\r\n\t");
    EXPECT_SHOWN_AS_WRITTEN("\033[2J\177\377a\0011");
    EXPECT_SHOWN_AS_WRITTEN("?\?/");
    EXPECT_SHOWN_AS_WRITTEN(
        std::string("a\000b", 3));  // NOLINT(bugprone-string-literal-with-embedded-nul)
    EXPECT_SHOWN_AS_DECLARED((std::string_view), "view");
    EXPECT_SHOWN_AS_DECLARED((const char*), "pointer");
    EXPECT_SHOWN_AS_DECLARED((const char*), nullptr);
}

TEST(Show, WideText) {
    EXPECT_SHOWN_AS_WRITTEN(L'a');
    EXPECT_SHOWN_AS_WRITTEN(u'\xd800');
    EXPECT_SHOWN_AS_DECLARED((std::u8string), u8"a\377");
    EXPECT_SHOWN_AS_WRITTEN(std::u16string(u"\000", 1));
    EXPECT_EQ(show(std::u32string(U"\u20aca\U0001f600")), R"(U"\u20aca\U0001f600")");
    EXPECT_EQ(show(std::u16string{0xd800, u'a'}), R"(u"\xd800""a")");
}

TEST(Show, Containers) {
    EXPECT_SHOWN_AS_DECLARED((std::vector<bool>), {true, false});
    EXPECT_SHOWN_AS_DECLARED((std::vector<std::vector<int>>), {{}, {1, 2}});
    EXPECT_SHOWN_AS_DECLARED((std::map<std::string, int>), {{"a", 1}});
    EXPECT_SHOWN_AS_DECLARED((std::tuple<int, char, double>), {1, 'b', 3.0});
    EXPECT_SHOWN_AS_DECLARED((std::array<std::pair<int, int>, 2>), {{{1, 2}, {3, 4}}});
    EXPECT_SHOWN_AS_WRITTEN(std::bitset<4ul>("0101"));
    EXPECT_SHOWN_AS_WRITTEN(std::stack<int, std::deque<int>>(std::deque<int>{1, 2}));
    EXPECT_SHOWN_AS_WRITTEN(std::priority_queue<int, std::vector<int>>({}, std::vector<int>{2, 1}));
    std::vector<bool> bits = {true};
    EXPECT_EQ(show(bits[0]), "true");
    const std::array items = {1, 2, 3};
    EXPECT_EQ(show(std::span(items).first(2)), "{1, 2}");
}

TEST(Show, AHeldValueNamesItsTypeWhereItMust) {
    using Either = std::variant<std::monostate, int, unsigned char, std::vector<std::string>>;
    EXPECT_SHOWN_AS_DECLARED((Either), std::monostate{});
    EXPECT_SHOWN_AS_DECLARED((Either), 1);
    EXPECT_SHOWN_AS_DECLARED((Either), static_cast<unsigned char>(1));
    EXPECT_SHOWN_AS_DECLARED((Either), std::vector<std::string>{"a"});
    EXPECT_SHOWN_AS_DECLARED((std::optional<int>), std::nullopt);
    EXPECT_SHOWN_AS_DECLARED((std::optional<std::vector<int>>), std::vector<int>{});
    EXPECT_SHOWN_AS_DECLARED((std::optional<std::optional<int>>), std::optional<int>{});
}

TEST(Show, Pointers) {
    EXPECT_SHOWN_AS_WRITTEN(nullptr);
    EXPECT_SHOWN_AS_WRITTEN(std::make_unique<Point>(Point{1, 2}));
    EXPECT_SHOWN_AS_WRITTEN(reinterpret_cast<int*>(0x10));
    EXPECT_SHOWN_AS_WRITTEN(reinterpret_cast<void const*>(0x10));
    EXPECT_EQ(show(std::unique_ptr<Abstract>()), "nullptr");
    EXPECT_EQ(show(std::make_unique<int[]>(1)), "std::unique_ptr<int []>{/* not null */}");
    EXPECT_EQ(show(&std::rand), "{/* a function */}");
    const auto ring = std::make_shared<Node>();
    ring->next = ring;
    EXPECT_EQ(show(ring), "std::make_shared<Node>(Node{nullptr /* a cycle */})");
    ring->next.reset();
}
// NOLINTEND(modernize-avoid-c-arrays)

TEST(Show, EnumsAndAggregates) {
    struct Local {
        Colour colour;
        std::optional<Point> at;
    };
    EXPECT_SHOWN_AS_WRITTEN(Plain(120));
    EXPECT_SHOWN_AS_WRITTEN(Local{Colour(1), Point{1, 2}});
    EXPECT_SHOWN_AS_WRITTEN(WithArrays{"name", {{1, 2}, {3, 4}}});
    EXPECT_SHOWN_AS_WRITTEN(Bits{7, 31});
}

TEST(Show, ATypesOwnPrinterComesFirstAndKeepsToOneLine) {
    EXPECT_SHOWN_AS_WRITTEN(Named::only);
    EXPECT_EQ(show(Printed{}), "by PrintTo");
    EXPECT_EQ(show(std::vector{Streamed{"é\n\033[2J\xff\n"}}), R"({é\n\x1b[2J\xff})");
    EXPECT_EQ(show(Streamed{}), "/* printing threw: no text */");
}

TEST(Show, AnyOtherTypeCompiles) {
    const std::string hint = "{/* give it an operator<< to see it */}";
    int number = 0;
    EXPECT_EQ(show(Large{}), "Large" + hint);
    EXPECT_EQ(show(Derived{}), "Derived" + hint);
    EXPECT_EQ(show(Tagged{}), "Tagged" + hint);
    EXPECT_EQ(show(Referring{number}), "Referring" + hint);
    EXPECT_EQ(show(std::out_of_range("")), "std::out_of_range" + hint);
    EXPECT_EQ(show(&Point::x), "{/* cannot be shown */}");
    EXPECT_TRUE(show([number] { return number; }).ends_with(hint));
}

}  // namespace
