#include "lockstep/src/search/search.hpp"

#include <lockstep/game.hpp>
#include <lockstep/gen.hpp>

#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/subject/cases.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <cstdlib>
#include <thread>

namespace lockstep::detail {
namespace {

struct Number {
    using Case = int;
    using Answer = int;
    static Case parse(Reader& /*reader*/) { return 0; }
    static std::string print(const Case& /*input*/) { return ""; }
};

// Its generator kills the process that has made `stamina` cases.
AnyGame number_game(int stamina = INT_MAX) {
    const auto same = [](int input, auto& /*observe*/) { return input; };
    const auto zero = [stamina, made = std::make_shared<int>()](Random& /*random*/) {
        if (++*made > stamina) std::_Exit(1);
        return 0;
    };
    return Game<Number>("number", same).engine("same", same).generator("zero", zero);
}

// LeakSanitizer's look at a large heap is such a cost.
TEST(search, does_not_shrink_batches_for_what_each_batch_costs_anyway) {
    const AnyGame game = number_game();
    constexpr std::uint64_t cases = 200;
    Task task{Schedule(game.simulation().info(), 1).source()};
    task.source.count = [] {
        std::this_thread::sleep_for(std::chrono::milliseconds{150});
        return UINT64_MAX;
    };
    Budget budget;
    Search search({{make_executor(game.simulation(), {}, generous_limits), task, cases}}, budget,
                  2);
    std::uint64_t batches = 0;
    while (search.next()) ++batches;
    EXPECT_EQ(budget.runs, cases);
    EXPECT_LT(batches, cases / 4);
}

// After one worker's death, another may be given cases below those that it has run.
TEST(search, gives_each_of_many_lanes_a_case_however_short_the_time) {
    const AnyGame game = number_game();
    const Lane lane{{&game.simulation()}, {Schedule(game.simulation().info(), 1).source()}};
    Budget budget{.time = Seconds(0.001)};
    std::vector<std::uint64_t> runs(100);
    for (Search search(std::vector(runs.size(), lane), budget); const auto outcome = search.next();)
        runs[outcome->lane] += outcome->runs;
    EXPECT_EQ(std::ranges::count(runs, 0), 0);
}

TEST(search, tries_the_generator_on_twice_a_dead_worker_s_cases_in_whatever_order_they_came) {
    const AnyGame game = number_game(100);
    const Executor executor = make_executor(game.simulation(), {}, generous_limits);
    const Task task{Schedule(game.simulation().info(), 1).source(), plan_for(1)};
    const auto investigate_death_after = [&](Range earlier) {
        Outcome outcome;
        outcome.range = {9, 10};
        outcome.history = {earlier, {0, 10}};
        outcome.died = true;
        outcome.result.fail({{1}, checks::crash, "crashed"});
        return investigate(executor, task, outcome);
    };
    EXPECT_THROW(investigate_death_after({15, 55}), Breakdown);
    EXPECT_EQ(investigate_death_after({30, 45}).at(0).engine, "same");
}

struct Digits {
    using Case = std::vector<int>;
    using Answer = int;
    static Case parse(Reader& reader) {
        Case digits;
        while (!reader.at_end()) digits.push_back(reader.number("a digit", 0, 9));
        return digits;
    }
    static std::string print(const Case& digits) {
        std::string text;
        for (const int digit : digits) text += std::to_string(digit) + ' ';
        return text;
    }
};

TEST(search, finds_and_shrinks_a_case_of_a_generator_that_draws_from_domains) {
    const auto digits = gen::vector_of(gen::between(0, 9));
    const auto with_random = [&](Random& random) {
        auto drawn = draw(digits);
        drawn.push_back(random.between(0, 9));
        assume(drawn.size() != 1);
        return drawn;
    };
    const auto smallest = [](const auto& generator) {
        const auto wrong = [](const Digits::Case& it) { return !it.empty() && it[0] > 6 ? 1 : 0; };
        const AnyGame game = Game<Digits>("digits", [](const Digits::Case&) { return 0; })
                                 .engine("wrong", wrong)
                                 .generator("drawn", generator);
        const Lane lane{{&game.simulation()},
                        {Schedule(game.simulation().info(), 1).source(), plan_for(1)}};
        Budget budget{1000};
        Finding finding = find_first_failure(lane, budget).value().finding;
        settle(lane.executor, finding);
        return finding.input.text;
    };
    EXPECT_EQ(smallest(digits), "7 ");
    EXPECT_EQ(smallest([&] { return draw(digits); }), "7 ");
    EXPECT_EQ(smallest(with_random), "7 0 ");
}

// Each tick of the beacon starts the time limit again.
TEST(search, does_not_hold_a_whole_history_to_one_case_s_time_limit) {
    const AnyGame game = number_game();
    Sequence history;
    for (int i = 0; i < 100; ++i) history.entries.push_back({std::to_string(i), false});
    const std::uint64_t ticks = beacon->ticks;
    const std::string text = describe(game.simulation(), history).text;
    EXPECT_EQ(beacon->actor.load().role, Role::printer);
    EXPECT_GE(beacon->ticks - ticks, history.entries.size());
    EXPECT_EQ(sequence_in(text)->entries, history.entries);
}

}  // namespace
}  // namespace lockstep::detail
