#include <lockstep/rapidcheck.hpp>

#include "drawing.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace lockstep::test {
namespace {

using Numbers = std::vector<int>;

// The first failure from case `ordinal` on, as Lockstep shrinks it.
template <class T, class Fails>
T shrunk_by_lockstep(const gen::Domain<T>& domain, std::uint64_t ordinal, const Fails& fails) {
    detail::Tape tape;
    while (!fails(value_in_case(domain, ordinal))) ++ordinal;
    const detail::Record best =
        detail::shrink_choices(tape.record(), [&](const detail::Values& values) {
            tape.replay(values);
            try {
                const bool failed = fails(value_in_case(domain, 0));
                return detail::Replayed{tape.record(), failed};
            } catch (const detail::Rejection&) {
                return detail::Replayed{tape.record(), false};
            }
        });
    return replayed(domain, best.values());
}

// The first failure from `seed` on, as RapidCheck shrinks it.
template <class T, class Fails>
T shrunk_by_rapidcheck(const rc::Gen<T>& generator, std::uint64_t seed, const Fails& fails) {
    while (!fails(generator(rc::Random(seed)).value())) ++seed;
    // Not findLocalMin(), in which g++ sees an uninitialised value at -O3.
    rc::Shrinkable<T> best = generator(rc::Random(seed));
    for (auto shrinks = best.shrinks(); const auto shrink = shrinks.next();) {
        if (!fails(shrink->value())) continue;
        best = *shrink;
        shrinks = best.shrinks();
    }
    return best.value();
}

TEST(FromRapidCheck, CasesAreVariedAndNotAllSmall) {
    const auto lists = sample(gen::from_rapidcheck(rc::gen::arbitrary<Numbers>()), 300);
    EXPECT_TRUE(lists[0].empty());
    EXPECT_GT(std::set(lists.begin(), lists.end()).size(), 200U);
    EXPECT_GT(std::ranges::count_if(lists, [](const auto& it) { return it.size() > 30; }), 30);
}

TEST(FromRapidCheck, ItStillShrinks) {
    const auto domain = gen::from([] { return draw(rc::gen::arbitrary<Numbers>()); });
    const auto has_large = [](const Numbers& all) {
        return std::ranges::any_of(all, [](int it) { return it >= 1000; });
    };
    for (std::uint64_t ordinal = 100; ordinal < 600; ordinal += 50) {
        EXPECT_EQ(shrunk_by_lockstep(domain, ordinal, has_large), Numbers{1000}) << ordinal;
    }
}

TEST(FromRapidCheck, ItShrinksWithinADomain) {
    const auto domain = gen::vector_of(gen::from_rapidcheck(rc::gen::arbitrary<int>()));
    const auto two_large = [](const Numbers& all) {
        return std::ranges::count_if(all, [](int it) { return it >= 1000; }) >= 2;
    };
    for (std::uint64_t ordinal = 100; ordinal < 600; ordinal += 50) {
        EXPECT_EQ(shrunk_by_lockstep(domain, ordinal, two_large), (Numbers{1000, 1000})) << ordinal;
    }
}

TEST(FromRapidCheck, GivingUpRejectsTheCase) {
    const auto never = rc::gen::suchThat<int>([](int) { return false; });
    EXPECT_THROW(value_in_case(gen::from_rapidcheck(never), 5), detail::Rejection);
    EXPECT_TRUE(detail::CaseScope::rejection().starts_with(
        "a RapidCheck generator at rapidcheck_test.cpp:"));
}

TEST(ToRapidCheck, AValueDependsOnlyOnTheSeedAndTheSize) {
    const auto generator = gen::to_rapidcheck(gen::bytes({.min = 8}));
    EXPECT_EQ(generator(rc::Random(1)).value(), generator(rc::Random(1)).value());
    EXPECT_NE(generator(rc::Random(1)).value(), generator(rc::Random(2)).value());
    EXPECT_EQ(generator(rc::Random(1), 0).value(), "aaaaaaaa");
}

TEST(ToRapidCheck, ShrinkingEndsAtTheSmallest) {
    const auto generator = gen::to_rapidcheck(gen::vector_of(gen::between(5, 1'000'000)));
    const auto unsorted = [](const Numbers& all) { return !std::ranges::is_sorted(all); };
    for (std::uint64_t seed = 0; seed < 200; seed += 10) {
        EXPECT_EQ(shrunk_by_rapidcheck(generator, seed, unsorted), (Numbers{6, 5})) << seed;
    }
}

TEST(ToRapidCheck, ShrinkingGoesOnForManySteps) {
    const auto generator = gen::to_rapidcheck(gen::vector_of(gen::between(0, INT_MAX), {20, 20}));
    const auto distinct = [](const Numbers& all) {
        return std::set(all.begin(), all.end()).size() == all.size();
    };
    EXPECT_EQ(std::ranges::max(shrunk_by_rapidcheck(generator, 0, distinct)), 19);
}

TEST(ToRapidCheck, ShrinkingStaysInTheDomain) {
    const auto odd = gen::between(0, 999).filter([](int it) { return it % 2 == 1; });
    const auto boxed =
        gen::to_rapidcheck(odd.map([](int it) { return std::make_unique<int>(it); }));
    const auto large = [](const std::unique_ptr<int>& it) {
        EXPECT_EQ(*it % 2, 1);
        return *it > 100;
    };
    EXPECT_EQ(*shrunk_by_rapidcheck(boxed, 0, large), 101);
}

TEST(ToRapidCheck, ItShrinksAmongOtherDrawsOfAProperty) {
    const auto pair = rc::gen::exec([] {
        const int number = *rc::gen::arbitrary<int>();
        return std::pair(number, *gen::to_rapidcheck(gen::utf8()));
    });
    const auto fails = [](const auto& it) { return it.first > 9 && it.second.size() > 2; };
    const auto [number, text] = shrunk_by_rapidcheck(pair, 0, fails);
    EXPECT_EQ(number, 10);
    EXPECT_EQ(text.size(), 3U);
}

TEST(ToRapidCheck, ADomainThatRejectsEverythingGivesUp) {
    const auto never = gen::to_rapidcheck(gen::any<int>().filter([](int) { return false; }));
    EXPECT_THROW(never(rc::Random(1)).value(), rc::GenerationFailure);
}

}  // namespace
}  // namespace lockstep::test
