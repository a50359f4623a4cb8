// What checking costs: a worker's rate with the default engine and every check on, against the
// oracle playing the same cases alone. The two take turns, so that noise hits both.

#include <lockstep/games.hpp>

#include "lockstep/src/search/sources.hpp"
#include "lockstep/src/subject/catalogue.hpp"

#include <fmt/format.h>

#include <ctime>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t cases_in_a_turn = 200;
constexpr double seconds_for_a_game = 4;

double cpu_seconds(const auto& work) {
    const std::clock_t started = std::clock();
    work();
    return static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
}

void compare(const Simulation& game) {
    const Schedule schedule(game.info(), 1);
    const std::vector engines = {require_engine(game.info(), std::nullopt)};
    double checking = 0;
    double alone = 0;
    const Executor executor = make_executor(game, engines, {}, {.in_process = true});
    const Task task{schedule.source(), {engines}, true};
    Range batch;
    while (checking < seconds_for_a_game) {
        batch.begin = std::exchange(batch.end, batch.end + cases_in_a_turn);
        checking += cpu_seconds([&] { run_batch(executor, task, {batch}); });
        std::vector<Case> cases;
        for (auto it = batch.begin; it < batch.end; ++it)
            cases.push_back(game.build(schedule.case_at(it)));
        alone += cpu_seconds([&] {
            for (const Case& input : cases) game.solve(oracle_id, input);
        });
    }
    const auto cases = static_cast<double>(batch.end);
    fmt::print("{:10} {:6.0f} cases a second checked, {:6.0f} by the oracle alone: {:.2f}\n",
               game.info().name, cases / checking, cases / alone, alone / checking);
}

}  // namespace
}  // namespace lockstep::detail

int main() {
    for (const auto& game : lockstep::builtin_games()) lockstep::detail::compare(game.simulation());
}
