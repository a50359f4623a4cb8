#pragma once

#include <lockstep/detail/erased_game.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// One engine's play of a case. Scene 0 is the start.
struct Reel {
    std::string engine;
    std::vector<Scene> scenes;
    std::string answer;  // or how the engine died
    bool died = false;
};

// What `show` shows: the oracle's play, and perhaps another engine's beside it.
struct Screening {
    std::string game;
    std::string input;
    Reel oracle;
    std::optional<Reel> other;  // without scenes if it reports no Frames, or died

    std::size_t length() const;
    bool compares() const { return other && !other->scenes.empty(); }

    // Past its end, a reel shows that it has finished.
    static const Scene& scene(const Reel& reel, std::size_t index);

    bool differs_at(std::size_t index) const;
    std::optional<std::size_t> first_difference() const;

    // The answers, and where the engines part, as lines of text.
    std::string summary() const;
};

// The scenes from `first` up to `end`.
struct SceneRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

// The other engine runs in a worker, since it may crash or hang.
Screening screen(const ErasedGame& game, const AnyCase& input, EngineId engine,
                 std::size_t most_scenes);

}  // namespace lockstep::detail
