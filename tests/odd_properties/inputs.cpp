// For tests/cli/test_known_inputs.py and test_generation.py.

#include <lockstep/concurrent.hpp>
#include <lockstep/failing_new.hpp>
#include <lockstep/for_all.hpp>
#include <lockstep/pool.hpp>
#include <lockstep/property.hpp>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <map>
#include <thread>

using namespace lockstep;

namespace {

bool is_odd(std::string_view how) {
    const char* const odd = std::getenv("ODD");
    return odd != nullptr && how == odd;
}

[[maybe_unused]] const bool has_pool =
    std::getenv("POOL") != nullptr && (std::thread([] { pause(); }).detach(), true);

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

}  // namespace

LOCKSTEP_PROPERTY(Examples, Shrink, (std::size_t number, const std::vector<std::string>& words),
                  gen::between(0, 1'000'000)) {
    EXPECT_FALSE(!is_odd("mended") && number > 1000 && std::ranges::count(words, "needle") > 0);
}
LOCKSTEP_EXAMPLE(Examples, Shrink, 1, {});
LOCKSTEP_EXAMPLE(Examples, Shrink, 5000, {"hay", "needle", "more hay"});

LOCKSTEP_PROPERTY(Examples, RunAsTheyAre, (const std::string& text),
                  gen::bytes().map([](const std::string& it) { return '<' + it + '>'; })) {
    if (has(text, "needle") && !is_odd("mended")) std::raise(SIGSEGV);
}
LOCKSTEP_EXAMPLE(Examples, RunAsTheyAre, is_odd("changed") ? "hay" : "a needle");

LOCKSTEP_PROPERTY(Examples, AreEdited, (const std::string& text)) {
    EXPECT_FALSE(text.starts_with("version=") && text.ends_with(";checked") && text.size() > 20);
}
LOCKSTEP_EXAMPLE(Examples, AreEdited, "version=1;checked");

LOCKSTEP_PROPERTY(Examples, AreRejected, (int x)) { assume(x != 617); }
LOCKSTEP_EXAMPLE(Examples, AreRejected, 617);

LOCKSTEP_AGREE(
    Examples, Agree, [](std::unique_ptr<int> it) { return it ? *it : 0; },
    [](std::unique_ptr<int> it) { return it && *it != 86753 ? *it : 0; });
LOCKSTEP_EXAMPLE(Examples, Agree, std::make_unique<int>(86753));

TEST(Calls, HaveExamples) {
    const std::vector<std::pair<int, const char*>> rows = {{1, "hay"}, {7, "a needle"}};
    for_all([](int, std::string_view text) { return !has(text, "needle"); }, example(0, "hay"),
            examples(rows));
    agree([](long x) { return x; }, [](long x) { return x == 86753 ? 0 : x; },
          examples(std::vector{86753}));
    for_all([](const std::string& text) { return !has(text, "ZEBRA"); },
            Settings{.seeds = "seeds"});
}

LOCKSTEP_PROPERTY(Files, HaveSeeds, (const std::string& text)) { EXPECT_FALSE(has(text, "ZEBRA")); }
LOCKSTEP_SEEDS(Files, HaveSeeds, "seeds");

LOCKSTEP_PROPERTY(Files, Bytes, (int /*level*/, std::span<const std::uint8_t> bytes)) {
    const std::string text(bytes.begin(), bytes.end());
    if (has(text, "crash")) std::abort();
    EXPECT_FALSE(has(text, "needle") && !is_odd("mended"));
    EXPECT_FALSE(has(text, "SELECT") && has(text, "\"\\\xfe"));
}

LOCKSTEP_PROPERTY(Files, Short, (const std::string& text), gen::utf8({.max = 8})) {
    assume(text != "unwanted");
    EXPECT_FALSE(has(text, "a long needle"));
}

LOCKSTEP_PROPERTY(Files, TakeNone, (int)) {}

LOCKSTEP_PROPERTY(Patterns, Shrink, (const std::string& any, const std::string& version),
                  gen::matching("(abcdefgh|[a-c]x?[0-9]y*)+"),
                  gen::matching(R"(\d+\.\d+(-[a-z]+)?)")) {
    EXPECT_FALSE(any.size() > 1 && has(version, "-"));
}

LOCKSTEP_PROPERTY(Pools, Files, ()) {
    std::map<int, int> files;  // with what each holds
    Pool<int> open;
    int next = 100;
    run_operations(
        {operation("open",
                   [&] {
                       files[++next] = 0;
                       open.add(next);
                   }),
         operation(
             "write",
             [&](int file, const std::string& text) { files.at(file) += text.empty() ? 0 : 1; },
             open.any()),
         operation(
             "merge",
             [&](int to, int from) {
                 ASSERT_NE(to, from);
                 EXPECT_FALSE(!is_odd("mended") && to > from && files.at(from) >= 2);
                 files.erase(from);
                 open.add(to);
             },
             open.take(), open.take()),
         operation(
             "close", [&](int file) { ASSERT_EQ(files.erase(file), 1U); }, open.take())},
        [&] { ASSERT_EQ(open.size(), files.size()); });
}

LOCKSTEP_PROPERTY(Pools, NeverFilled, ()) {
    const Pool<int> empty;
    run_operations({operation("idle", [] {}), operation("use", [](int) {}, empty.any())});
}

LOCKSTEP_PROPERTY(Faults, NeedTwo, ()) {
    int failed = 0;
    for (int i = 0; i < 50; ++i) failed += fault("read") ? 1 : 0;
    label(failed == 0 ? "none" : failed == 1 ? "one" : "many");
    EXPECT_FALSE(!is_odd("mended") && fault("disk full") && failed > 0);
}

LOCKSTEP_PROPERTY(Faults, NeedOneOfMany, ()) {
    int failed = 0;
    int last = 0;
    for (int i = 1; i <= 200; ++i) {
        if (fault("write")) std::tie(failed, last) = std::pair(failed + 1, i);
    }
    EXPECT_FALSE(failed == 1 && last == 173);
}

LOCKSTEP_PROPERTY(Faults, InAnAllocator, (const std::vector<int>& numbers)) {
    for (const int number : numbers) {
        try {
            const std::vector<int, FailingAllocator<int>> list(1);
        } catch (const std::bad_alloc&) {
            ASSERT_LT(number, 5);
        }
    }
}

LOCKSTEP_PROPERTY(Faults, InNew, (const std::string& text)) {
    std::vector<std::string> one;
    std::vector<std::string> other;
    try {
        const FailingNew failing;
        one.push_back(text);
        other.push_back(text);
    } catch (const std::bad_alloc&) {
        EXPECT_EQ(one.size(), other.size());
    }
}

LOCKSTEP_AGREE(
    Faults, AreTheSameForBothSides, [](int x) { return fault("read") ? -1 : x; },
    [](int x) { return fault("read") ? -1 : x; });

TEST(Outside, NoFaultHappens) {
    const FailingNew failing;
    for (int i = 0; i < 1000; ++i) EXPECT_FALSE(fault(std::string(100, 'a')));
}

LOCKSTEP_PROPERTY(Defaults, Keyword, (int, const std::string& text)) {
    EXPECT_NE(text, "undefined");
}

LOCKSTEP_PROPERTY(Defaults, ByteOrderMark, (const std::string& text), gen::utf8()) {
    EXPECT_FALSE(text.starts_with("\ufeff"));
}

LOCKSTEP_PROPERTY(Defaults, NegativeNaN, (float x)) {
    EXPECT_FALSE(std::isnan(x) && std::signbit(x));
}

LOCKSTEP_PROPERTY(Defaults, NaNWithAPayload, (double x)) {
    EXPECT_FALSE(std::isnan(x) && (std::bit_cast<std::uint64_t>(x) << 13) != 0);
}

LOCKSTEP_PROPERTY(Lengths, ManyCalls, ()) {
    int size = 0;
    run_operations({operation("push", [&] { ASSERT_LT(++size, 1024); }),
                    operation("pop", [&] { --size; }).when([&] { return size > 0; })},
                   {}, is_odd("asked") ? gen::Length{.max = 5000} : gen::Length());
}

LOCKSTEP_PROPERTY(Loops, RejectDraws, ()) {
    while (draw(gen::any<std::uint64_t>()) >> 60 != 9) label("again");
    while (draw(gen::bytes()).size() < 50) label("again");
}

LOCKSTEP_PROPERTY(Loops, RetryFaults, ()) {
    while (fault("interrupted")) label("again");
}

LOCKSTEP_AGREE(
    Faults, AreTheSameInAllocators,
    [](bool) { return std::vector<int, FailingAllocator<int>>(3).size(); },
    [](bool) { return std::vector<int, FailingAllocator<int>>(3).size(); });

LOCKSTEP_PROPERTY(Pools, AreFiltered, ()) {
    Pool<int> pool;
    std::thread([&] { pool.add(1); }).join();
    pool.add(2);
    draw(pool.take().filter([](int it) { return it == 2; }));
    EXPECT_EQ(std::vector(pool.begin(), pool.end()), std::vector{1});
}

LOCKSTEP_PROPERTY(Pools, NeverHaveEnough, ()) {
    Pool<int> pool;
    pool.add(1);
    run_operations({operation("merge", [](int, int) {}, pool.take(), pool.take())});
}

LOCKSTEP_PROPERTY(Examples, KeepTheirNuls, (const std::string& text, std::pair<int, int> both)) {
    EXPECT_FALSE(text.starts_with(std::string("abcd\0efg", 8)) && both.first == 0);
}
LOCKSTEP_EXAMPLE(Examples, KeepTheirNuls, "abcd\0efg", {0, 1});

namespace {

struct Loose {
    int number;

    bool operator==(const Loose& /*other*/) const { return true; }
};

}  // namespace

LOCKSTEP_PROPERTY(Examples, AreNotOnlyEqual, (Loose it), gen::just(Loose{1})) {
    EXPECT_EQ(it.number, 1);
}
LOCKSTEP_EXAMPLE(Examples, AreNotOnlyEqual, {2});

LOCKSTEP_PROPERTY(Threads, AreNotControlled, ()) {
    run_threads({[] {}});
}
