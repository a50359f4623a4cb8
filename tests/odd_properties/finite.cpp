// Properties whose cases can be counted, for tests/cli/test_proofs.py.

#include <lockstep/property.hpp>

#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <cfenv>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <set>

using namespace lockstep;

namespace {

enum class Colour : std::uint8_t { red, green, blue };

struct Pixel {
    Colour colour;
    bool lit;
    std::optional<std::uint8_t> depth;
};

struct Node {
    std::vector<Node> children;
};

struct Link {
    std::unique_ptr<Link> next;
};

const auto bit = gen::between(0, 1);
const auto million = gen::between(-500'000, 499'999);

int same(int x) { return x; }

void log_value(int x) { std::ofstream("log", std::ios::app) << x << '\n'; }

bool is_first_time() { return mkdir("happened", 0700) == 0; }

gen::Domain<std::string> trees() {
    return gen::recursive(gen::just<std::string>("."), [](const gen::Domain<std::string>& tree) {
        return gen::from([tree] {
            const std::string left = draw(tree);
            return '(' + left + draw(tree) + ')';
        });
    });
}

// As linking with -ffast-math does.
#ifdef __x86_64__
[[maybe_unused]] const bool flushes =
    std::getenv("FLUSH") != nullptr &&
    (__builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040), true);
#endif

float steps_up(float x, int steps) {
    for (int i = 0; i < steps; ++i) x = std::nextafter(x, INFINITY);
    return x;
}

}  // namespace

template <>
struct lockstep::gen::Default<Colour> {
    static auto domain() { return gen::element_of({Colour::red, Colour::green, Colour::blue}); }
};

LOCKSTEP_PROPERTY(Small, Logs, (int x), gen::between(0, 999)) { log_value(x); }
LOCKSTEP_PROPERTY(Small, LogsWhatItDraws, ()) { log_value(draw(gen::between(0, 999))); }
LOCKSTEP_PROPERTY(Small, HasOneBadValue, (int x), gen::between(0, 999)) { EXPECT_NE(x, 617); }
LOCKSTEP_PROPERTY(Small, RejectsNearlyAll, (int x), gen::between(0, 999)) { assume(x == 617); }
LOCKSTEP_PROPERTY(Larger, Logs, (int x), gen::between(0, 1999)) { log_value(x); }
LOCKSTEP_PROPERTY(Larger, OnlyNowAndThen, (int x), gen::between(0, 99)) {
    if (x == 37) draw(gen::bytes());
}

// Each name ends with its number of cases, with --up-to 3.
LOCKSTEP_PROPERTY(Counted, Structs_1542, (Pixel)) {}
LOCKSTEP_PROPERTY(Counted, Tuples_1024, (std::tuple<bool, char>, std::variant<bool>)) {}
LOCKSTEP_PROPERTY(Counted, Dependent_5050, (int n), gen::between(0, 99)) {
    draw(gen::between(0, n));
}
LOCKSTEP_PROPERTY(Counted, Lists_15, (const std::vector<bool>&)) {}
LOCKSTEP_PROPERTY(Counted, TwoLists_225, (const std::vector<bool>&)) {
    draw(gen::string_of(gen::element_of("ab")));
}
LOCKSTEP_PROPERTY(Counted, NestedLists_85, (const std::vector<std::vector<int>>&),
                  gen::vector_of(gen::vector_of(gen::just(0)))) {}
LOCKSTEP_PROPERTY(Counted, Sets_26, (const std::set<int>&),
                  gen::container_of<std::set<int>>(gen::between(0, 4))) {}
LOCKSTEP_PROPERTY(Counted, Filtered_50, (int),
                  gen::between(0, 99).filter([](int x) { return x % 2 == 1; })) {}
LOCKSTEP_PROPERTY(Counted, Trees_9, (const std::string&), trees()) {}
LOCKSTEP_PROPERTY(Counted, Links_4, (Link)) {}
LOCKSTEP_PROPERTY(Counted, Grids_26, (const std::vector<std::vector<int>>&),
                  gen::grid(bit, {1, 2}, {1, 2})) {}
LOCKSTEP_PROPERTY(Counted, Zeros_6, (float), gen::between(-0x1p-148F, 0x1p-148F)) {}
LOCKSTEP_PROPERTY(Counted, Doubles_5, (double), gen::between(1.0, 1 + 0x1p-50)) {}
LOCKSTEP_PROPERTY(Counted, Operations_4, ()) {
    int held = 0;
    bool is_open = true;
    run_operations({operation("take", [&] { ++held; }).when([&] { return is_open && held < 1; }),
                    operation("close", [&] { is_open = false; }).when([&] { return is_open; })});
}
LOCKSTEP_AGREE(
    Counted, Swept_2600000, [](int x, bool, char) { return x; },
    [](int x, bool, char) { return x; }, gen::between(-300, 49'699), gen::any<bool>(),
    gen::between('a', 'z'));
LOCKSTEP_PROPERTY(Endless, Nodes, (const Node&)) {}

LOCKSTEP_AGREE(Wrong, AtOneValue, same, [](int x) { return x == -345'678 ? 0 : x; }, million);
LOCKSTEP_AGREE(
    Wrong, AtOnePair, [](std::int8_t, std::uint16_t) { return true; },
    [](std::int8_t a, std::uint16_t b) { return a != -77 || b != 43'210; });
LOCKSTEP_AGREE(
    Wrong, ByThrowing, same, [](int x) { return x == 345'678 ? throw std::range_error("x") : x; },
    million);
LOCKSTEP_AGREE(
    Wrong, ByCrashing, same, [](int x) { return x == 345'678 ? raise(SIGSEGV) : x; }, million);
LOCKSTEP_AGREE(Wrong, ByHanging, same, [](int x) { return x == 345'678 ? pause() : x; }, million);
LOCKSTEP_PROPERTY(Wrong, ByAsserting, (int x), million) { EXPECT_NE(x, 345'678); }
LOCKSTEP_PROPERTY(Wrong, InADraw, (int x), million) {
    if (x == 345'678) {
        EXPECT_NE(draw(gen::between(0, 999)), 617);
    }
}
LOCKSTEP_AGREE(
    Wrong, AtANaN, [](float) { return true; },
    [](float x) { return std::bit_cast<std::uint32_t>(x) != 0xff80'1234; });
LOCKSTEP_PROPERTY(Wrong, InAList, (const std::vector<int>& list),
                  gen::vector_of(gen::between(0, 9))) {
    EXPECT_TRUE(list != std::vector({0, 0, 0, 1}) && list != std::vector({7, 3}));
}
LOCKSTEP_AGREE(
    Wrong, InRanges, same, [](int x) { return (x >= 1234 && x < 56'789) || x == -400'001 ? 0 : x; },
    million);
LOCKSTEP_PROPERTY(Wrong, InRangesOfABody, (int x), gen::between(0, 9999)) {
    EXPECT_FALSE(x >= 1234 && x < 5678);
}

LOCKSTEP_AGREE(
    Hidden, Overflow, [](int a, int b) { return long{a} * b; },
    [](int a, int b) -> long { return static_cast<int>(a * b); }, gen::between(46'000, 46'341),
    gen::between(46'000, 46'341));
LOCKSTEP_AGREE(
    Hidden, Division, [](int a, int b) { return b == -1 ? 0 : a % b; },
    [](int a, int b) { return a % b; }, gen::between(INT_MIN, INT_MIN + 255),
    gen::between(-256, -1));
LOCKSTEP_AGREE(
    Hidden, Subnormal, [](unsigned x) { return std::bit_cast<float>(x); },
    [](unsigned x) { return std::bit_cast<float>(x == 3777 ? 0 : x); }, gen::between(0U, 5000U),
    Tolerance{.ulps = 1});
LOCKSTEP_PROPERTY(Hidden, SubnormalDraw, (float x), gen::between(0x1p-147F, 0x1p-140F)) {
    EXPECT_NE(std::bit_cast<unsigned>(x), 77);
}
LOCKSTEP_PROPERTY(Hidden, NegativeZero, (float x), gen::between(-0.0F, 0x1p-140F)) {
    EXPECT_FALSE(std::signbit(x));
}
LOCKSTEP_PROPERTY(Hidden, ListInAList, (const std::vector<int>& list),
                  gen::vector_of(gen::vector_of(bit).map([](const auto& it) {
                      return std::reduce(it.begin(), it.end());
                  }))) {
    EXPECT_NE(list, std::vector({2, 2}));
}
LOCKSTEP_PROPERTY(Hidden, RareList, (int x), gen::between(0, 999)) {
    if (x == 100 || x == 377) {
        EXPECT_NE(draw(gen::vector_of(bit)).size(), x == 100 ? 2 : 1);
    }
}

LOCKSTEP_AGREE(
    Once, Differs, same, [](int x) { return x == 123'456 && is_first_time() ? 0 : x; }, million);
LOCKSTEP_AGREE(
    Once, Crashes, same, [](int x) { return x == 123'456 && is_first_time() ? raise(SIGSEGV) : x; },
    million);
LOCKSTEP_AGREE(
    Once, IsKilled, same,
    [](int x) { return x == 123'456 && is_first_time() ? raise(SIGKILL) : x; }, million);

LOCKSTEP_PROPERTY(Holds, ButForSome, (int x), million) { assume(x % 1000 != 7); }
LOCKSTEP_AGREE(
    Holds, ThoughSomeAreSlow, same,
    [](int x) { return x > 400'000 && x < 400'300 ? x + usleep(2000) : x; }, million);
LOCKSTEP_PROPERTY(Holds, ThoughItStartsSlowly, (int), million) {
    [[maybe_unused]] static const int table = usleep(200'000);
}
LOCKSTEP_AGREE(
    Holds, UnderTraps, [](float x) { return feenableexcept(FE_INVALID | FE_INEXACT), x; },
    [](float x) { return x; }, gen::between(1.0F, 1.001F), Tolerance{.relative = 0.1});
LOCKSTEP_PROPERTY(Holds, UntilItIsStopped, (int x), million) {
    if (x == 123'456 && is_first_time()) pause();
}
LOCKSTEP_PROPERTY(Empty, RejectsAll, (int), gen::between(0, 9)) { assume(false); }
LOCKSTEP_PROPERTY(Huge, Words, (std::uint64_t)) {}
LOCKSTEP_PROPERTY(Huge, Slow, (std::uint32_t, std::uint16_t)) { usleep(1); }

LOCKSTEP_AGREE(
    Ulps, Within, [](float x) { return x; },
    [](float x) { return steps_up(x, x == 1.9999999F ? 2 : 1); }, gen::between(1.0F, 4.0F),
    Tolerance{.ulps = 2});
LOCKSTEP_AGREE(
    Ulps, Climbs, [](int) { return 0.0; }, [](int x) { return 1e9 - std::abs(x - 123'456.0); },
    gen::between(0, 1'000'000'000), Tolerance{.absolute = 2e9});
