#include "lockstep/src/check/diagnosis.hpp"

#include "lockstep/src/check/programs/program_under_test.hpp"
#include "lockstep/src/search/search.hpp"

namespace lockstep::detail {

std::optional<WrongMove> find_wrong_move(const Judge& judge, const Input& input, Seconds time) {
    const Simulation& game = *judge.game;
    if (!game.info().has_moves || input.size == 0) return std::nullopt;
    constexpr std::uint64_t always_tried = 8;
    constexpr std::uint64_t most_tried = 200;
    const auto prefix = [&](std::uint64_t moves) {
        return Deferred{
            [&, moves] { return game.prefix(build(game, input.source).value(), moves); }};
    };
    const Task task{.source = numbered(input.size, prefix),
                    .plan = {.engines = {}, .only = checks::wrong_answer},
                    .each = true};
    const auto is_wrong = [](const Outcome& it) {
        return it.failed() && it.failure().check == checks::wrong_answer;
    };
    std::size_t right = 0;
    Budget budget{most_tried};
    for (Search search({judge.executor, task, input.size}, 1, budget);
         const auto it = search.next();) {
        if (is_wrong(*it)) return WrongMove{it->index(), true};
        right = it->index();
        if (right >= always_tried && budget.elapsed() > time) break;
    }

    WrongMove wrong{input.size, right + 1 >= input.size};
    // A shrunk input most likely goes wrong at its very end.
    for (std::size_t moves = wrong.number - 1; moves > right; moves = (right + wrong.number) / 2) {
        (is_wrong(run_alone(judge.executor, task, moves)) ? wrong.number : right) = moves;
    }
    return wrong;
}

}  // namespace lockstep::detail
