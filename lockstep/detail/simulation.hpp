#pragma once

#include <lockstep/detail/subject.hpp>

#include <algorithm>

namespace lockstep::detail {

struct FamilyInfo {
    std::string name;
    std::uint64_t count = 0;
    Depth depth = Depth::always;
};

// Each list runs parallel to one in Definition.
struct SimulationInfo : SubjectInfo {
    bool has_moves = false;  // and then the unit is what the rules call one
    bool has_traits = false;
    std::vector<std::string> parts;  // explored one by one
    std::size_t explored_moves = 0;
    std::vector<FamilyInfo> families;
};

// Lists the checks. Throws std::invalid_argument if the game has too little, or its names clash.
void complete(SimulationInfo& game);

struct Scene {
    std::string caption;  // "round 2, after the turn"
    Picture picture;
};

// One engine's play of a case. Scene 0 is the start; each is drawn only when it is asked for.
struct Play {
    std::string engine;
    std::string answer;
    std::size_t length = 0;  // 0 if it reports no Frames
    std::function<Scene(std::size_t)> scene{};
    bool died = false;  // and then the answer says how
};

// What `show` shows: the oracle's play, and perhaps another engine's beside it.
struct Playback {
    Play oracle;
    std::optional<Play> other{};
    std::optional<std::size_t> first_difference{};  // a scene
    std::function<bool(std::size_t)> differs_at{};  // empty unless both have scenes

    std::size_t length() const { return std::max(oracle.length, other ? other->length : 0); }
};

struct Exploration {
    std::uint64_t pairs = 0;  // of oracle and engine states
    std::uint64_t states = 0;
    std::uint64_t transitions = 0;
    std::optional<std::string> counterexample;  // a shortest one
    std::size_t moves = 0;                      // in it
};

// A Game with its types erased, once for each case and never for each step.
class Simulation : public Subject {
public:
    const SimulationInfo& info() const override = 0;

    // The engine's answer as text, from its unobserved path.
    virtual std::string solve(EngineId engine, const Case& input) const = 0;
    // Up to `most_frames` of each.
    virtual Playback play_back(EngineId engine, const Case& input,
                               std::size_t most_frames) const = 0;
    // The case cut off after `moves` moves. Nothing unless it is a list of at least that many.
    virtual std::optional<Case> prefix(const Case& input, std::size_t moves) const = 0;
    virtual std::vector<int> traits(const Case& input) const = 0;
    virtual Case family_member(std::size_t family, std::uint64_t index) const = 0;
    // Reaching transition `stop_at` counts as a failure: it recovers the input behind a crash.
    virtual Exploration explore(EngineId engine, std::size_t part,
                                std::optional<std::uint64_t> stop_at) const = 0;
};

}  // namespace lockstep::detail
