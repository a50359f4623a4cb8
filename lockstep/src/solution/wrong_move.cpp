#include "lockstep/src/solution/wrong_move.hpp"

#include "lockstep/src/execute/program_under_test.hpp"
#include "lockstep/src/search/search.hpp"

#include <algorithm>

namespace lockstep::detail {

std::optional<WrongMove> find_wrong_move(const Executor& executor, const TestCase& input,
                                         Seconds time) {
    const ErasedGame& game = *executor.game;
    if (!game.info().has_moves || input.size == 0) return std::nullopt;
    constexpr std::uint64_t always_tried = 8;
    constexpr std::uint64_t most_tried = 200;
    const auto prefixes = [&] {
        return Candidates<AnyCase>{input.size, [&, whole = input.value(game)](std::size_t moves) {
                                       return game.prefix(whole, moves);
                                   }};
    };
    const Task task{{prefixes}, {.engines = {}, .only = verdict::wrong_answer}};
    const auto is_wrong = [](const Outcome& it) {
        return it.failed() && it.failures.front().property == verdict::wrong_answer;
    };
    std::size_t right = 0;
    Budget budget{most_tried};
    for (Search search({executor, task, input.size}, 1, budget); const auto it = search.next();) {
        if (is_wrong(*it)) return WrongMove{it->index(), true};
        right = it->index();
        if (right >= always_tried && budget.elapsed() > time) break;
    }

    WrongMove wrong{input.size, right + 1 >= input.size};
    // A shrunk input most likely goes wrong at its very end.
    for (std::size_t moves = wrong.number - 1; moves > right; moves = (right + wrong.number) / 2) {
        (is_wrong(run_alone(executor, task, moves)) ? wrong.number : right) = moves;
    }
    return wrong;
}

}  // namespace lockstep::detail
