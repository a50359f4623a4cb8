#include "lockstep/src/render/reports/playback.hpp"

#include "lockstep/src/execute/supervisor.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

// For wire.hpp, which finds them by their arguments.
inline auto fields(Scene& it) { return std::tie(it.caption, it.picture); }
inline auto fields(Reel& it) { return std::tie(it.engine, it.scenes, it.answer, it.died); }

namespace {

Reel record(const ErasedGame& game, const AnyCase& input, EngineId engine,
            std::size_t most_scenes) {
    const EngineInfo& info = game.info().engines[engine];
    Reel reel{info.name, {}, game.solve(engine, input)};
    if (info.reports_frames) {
        reel.scenes = game.film(engine, input, most_scenes - 1);
    } else if (engine == oracle_id) {
        reel.scenes = {{"nothing to draw: the oracle reports no frames", {}}};
    }
    return reel;
}

Reel record_contained(const ErasedGame& game, const AnyCase& input, EngineId engine,
                      std::size_t most_scenes, Seconds timeout) {
    const auto dead = [&](const Failure& failure) {
        return Reel{game.info().engines[engine].name, {}, failure.message, true};
    };
    const Outcome outcome = contain({timeout, std::uint64_t{2} << 30}, [&](Beacon& beacon) {
        beacon.enter(engine);
        try {
            return pack(record(game, input, engine, most_scenes));
        } catch (...) {
            return pack(dead(failure_from_exception(engine)));
        }
    });
    return outcome.death ? dead(outcome.death->failure) : unpack<Reel>(outcome.reply);
}

std::string answer_line(const Reel& reel) {
    std::string answer = printable(reel.answer);
    std::ranges::replace(answer, '\n', ' ');
    answer.erase(answer.find_last_not_of(' ') + 1);
    return fmt::format("{} {}{}\n", reel.engine, reel.died ? "" : "answers ", answer);
}

}  // namespace

std::size_t Screening::length() const {
    return std::max(oracle.scenes.size(), other ? other->scenes.size() : 0);
}

const Scene& Screening::scene(const Reel& reel, std::size_t index) {
    static const Scene finished{"has finished", {}};
    return index < reel.scenes.size() ? reel.scenes[index] : finished;
}

bool Screening::differs_at(std::size_t index) const {
    if (!compares()) return false;
    const Scene& ours = scene(oracle, index);
    const Scene& theirs = scene(*other, index);
    const auto same_tiles = [](const Panel& one, const Panel& another) {
        return std::ranges::equal(one.tiles, another.tiles, [](const Tile& a, const Tile& b) {
            return a.glyph == b.glyph && a.marked == b.marked;
        });
    };
    return ours.caption != theirs.caption || ours.picture.note != theirs.picture.note ||
           !std::ranges::equal(ours.picture.panels, theirs.picture.panels, same_tiles);
}

std::optional<std::size_t> Screening::first_difference() const {
    for (std::size_t index = 0; index < length(); ++index) {
        if (differs_at(index)) return index;
    }
    return std::nullopt;
}

std::string Screening::summary() const {
    std::string text = answer_line(oracle);
    if (!other) return text;
    text += answer_line(*other);
    if (const auto index = first_difference()) {
        text += fmt::format("they first differ in frame {}: {}\n", *index,
                            scene(*index < oracle.scenes.size() ? oracle : *other, *index).caption);
    } else if (compares()) {
        text += fmt::format("they agree in frames 0 to {}\n", length() - 1);
    } else if (!other->died && oracle.scenes.size() > 1) {
        text += other->engine + " reports no frames, so only the oracle is drawn\n";
    }
    return printable(text);
}

Screening screen(const ErasedGame& game, const AnyCase& input, EngineId engine,
                 std::size_t most_scenes) {
    const auto started = Clock::now();
    Screening screening{game.info().name, game.print(input),
                        record(game, input, oracle_id, most_scenes), std::nullopt};
    if (engine != oracle_id) {
        // Drawing a long case takes longer than playing it, so the oracle sets the pace.
        const Seconds timeout = Limits{}.timeout + 10 * (Clock::now() - started);
        screening.other = record_contained(game, input, engine, most_scenes, timeout);
    }
    return screening;
}

}  // namespace lockstep::detail
