#include <lockstep/random.hpp>

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <climits>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace lockstep {
namespace {

constexpr std::array<std::uint8_t, 12> script = {7, 200, 31, 0, 255, 9, 64, 128, 3, 77, 1, 90};

// One call of each kind, with the widest arguments that it takes.
std::vector<std::int64_t> draws_of(Random random) {
    return {random.between(-3, 3),
            random.size(1, 10'000),
            static_cast<std::int64_t>(random.weighted(std::array{0, 5, INT_MAX - 5})),
            random.pick({10, 20, 30}),
            random.pick(std::array{1, 2, 3, 4, 5}),
            random.one_in(2) ? 1 : 0,
            static_cast<std::int64_t>(random.below(std::size_t{1} << 32)),
            random.between(INT_MIN, INT_MAX),
            random.size(INT_MIN, INT_MAX),
            random.between(5, 5)};
}

// The message is the same with and without a script.
template <class Draw>
std::string refusal(const Draw& draw) {
    const auto message = [&](Random random) -> std::string {
        try {
            draw(random);
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
        return "accepted";
    };
    EXPECT_EQ(message(Random(1)), message(Random(script)));
    return message(Random(1));
}

TEST(random, is_splitmix64) {
    Random random(1234567);
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(random, a_fuzzer_s_file_keeps_its_meaning) {
    EXPECT_EQ(draws_of(Random(script)),
              (std::vector<std::int64_t>{-3, 10000, 2, 30, 4, 0, 346, 592674159, 2147483647, 5}));
}

TEST(random, sizes_keep_to_their_limits_and_often_reach_them) {
    Random random(1);
    std::map<int, int> seen;
    for (int i = 0; i < 1000; ++i) ++seen[random.size(1, 10'000)];
    EXPECT_EQ(seen.begin()->first, 1);
    EXPECT_EQ(seen.rbegin()->first, 10'000);
    EXPECT_GT(std::min(seen[1], seen[10'000]), 30);
}

TEST(random, takes_any_kind_of_integer) {
    enum : std::uint8_t { letter = 'z' };
    struct Packed {
        unsigned field : 10;
    } packed{1000};
    const std::atomic<int> shared = 1000;
    const int expected = Random(1).between(0, 1000);
    EXPECT_EQ(Random(1).between(std::size_t{0}, std::int64_t{1000}), expected);
    EXPECT_EQ(Random(1).between(false, 1000U), expected);
    EXPECT_EQ(Random(1).between({}, packed.field), expected);
    EXPECT_EQ(Random(1).between(std::integral_constant<int, 0>(), shared), expected);
    EXPECT_EQ(std::invoke(&Random::between, Random(1), 0, 1000), expected);
    EXPECT_EQ(Random(1).size('a', letter), Random(1).size(97, 122));
}

TEST(random, refuses_a_range_that_is_reversed_or_does_not_fit_an_int) {
    const std::string needs = " needs -2147483648 <= low <= high <= 2147483647";
    EXPECT_EQ(refusal([](Random& it) { it.between(0, UINT32_MAX); }),
              "Random::between(0, 4294967295)" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.between(INT_MIN - 1LL, 0); }),
              "Random::between(-2147483649, 0)" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.between(-5, UINT64_MAX); }),
              "Random::between(-5, 18446744073709551615)" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.between(2, 1); }), "Random::between(2, 1)" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.size(1, INT_MAX + 1LL); }),
              "Random::size(1, 2147483648)" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.size(9, 3); }), "Random::size(9, 3)" + needs);
}

TEST(random, refuses_no_choices_and_too_many) {
    const std::string needs = " choices, but needs from 1 to 4294967296";
    EXPECT_EQ(refusal([](Random& it) { it.below(0); }), "Random::below was given 0" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.below(-1); }), "Random::below was given -1" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.below((1ULL << 32) + 1); }),
              "Random::below was given 4294967297" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.below(1'000'000'000'000'000'000); }),
              "Random::below was given 1000000000000000000" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.one_in(0); }), "Random::one_in was given 0" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.pick(std::vector<int>()); }),
              "Random::pick was given 0" + needs);
    EXPECT_EQ(refusal([](Random& it) { it.pick(std::initializer_list<int>()); }),
              "Random::pick was given 0" + needs);
}

TEST(random, refuses_weights_that_are_negative_all_zero_or_too_large) {
    const auto refusal_of = [](const std::vector<int>& weights) {
        return refusal([&](Random& it) { it.weighted(weights); });
    };
    const std::string needs = " needs no negative weight, and a sum from 1 to 2147483647";
    EXPECT_EQ(refusal_of({}), "Random::weighted({})" + needs);
    EXPECT_EQ(refusal_of({0, 0}), "Random::weighted({0, 0})" + needs);
    EXPECT_EQ(refusal_of({5, -1}), "Random::weighted({5, -1})" + needs);
    EXPECT_EQ(refusal_of({INT_MAX, 1}), "Random::weighted({2147483647, 1})" + needs);
}

}  // namespace
}  // namespace lockstep
