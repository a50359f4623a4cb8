#include "lockstep/src/search/search.hpp"

#include <lockstep/game.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace lockstep::detail {
namespace {

struct Number {
    using Case = int;
    using Answer = int;
    static Case parse(Reader& /*reader*/) { return 0; }
    static std::string print(const Case& /*input*/) { return ""; }
};

// LeakSanitizer's look at a large heap is such a cost.
TEST(search, does_not_shrink_batches_for_what_each_batch_costs_anyway) {
    const auto same = [](int input, auto& /*observe*/) { return input; };
    const AnyGame game =
        Game<Number>("number", same).engine("same", same).generator("zero", [](Random&) {
            return 0;
        });
    constexpr std::uint64_t cases = 200;
    Task task{Schedule(game.erased(), 1).source()};
    task.source.open = [open = task.source.open] {
        std::this_thread::sleep_for(std::chrono::milliseconds{150});
        return open();
    };
    Budget budget;
    Search search({{make_executor(game.erased(), {}, generous_limits), task, cases}}, budget, 2);
    std::uint64_t batches = 0;
    while (search.next()) ++batches;
    EXPECT_EQ(budget.runs, cases);
    EXPECT_LT(batches, cases / 4);
}

}  // namespace
}  // namespace lockstep::detail
