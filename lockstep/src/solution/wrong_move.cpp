#include "lockstep/src/solution/wrong_move.hpp"

namespace lockstep::detail {

std::optional<WrongMove> find_wrong_move(const ErasedGame& game, const Subject& subject,
                                         const Sample& sample, Seconds time) {
    if (!game.prefix(sample.input, 1)) return std::nullopt;
    constexpr std::size_t always_tried = 8;
    constexpr std::size_t most_tried = 200;
    const auto prefix = [&](std::size_t moves) {
        return make_sample(game, *game.prefix(sample.input, moves));
    };
    const auto started = Clock::now();
    std::size_t right = 0;
    const auto hit = subject.sweep(
        [&]() -> std::optional<Attempt> {
            const bool late = right >= always_tried && Clock::now() - started > time;
            if (late || right == most_tried || right + 1 >= sample.size) return std::nullopt;
            ++right;
            return Attempt{prefix(right), Build::plain, right};
        },
        [](const Attempt&, const Trial& trial) { return trial.verdict == Verdict::wrong_answer; });
    if (hit) return WrongMove{hit->tag, true};

    WrongMove wrong{sample.size, right + 1 >= sample.size};
    // A shrunk input most likely goes wrong at its very end.
    for (std::size_t moves = wrong.number - 1; moves > right; moves = (right + wrong.number) / 2) {
        const bool differs = subject.try_alone(prefix(moves)).verdict == Verdict::wrong_answer;
        (differs ? wrong.number : right) = moves;
    }
    return wrong;
}

}  // namespace lockstep::detail
