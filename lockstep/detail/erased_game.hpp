#pragma once

#include <lockstep/detail/checking.hpp>
#include <lockstep/detail/game_info.hpp>
#include <lockstep/picture.hpp>
#include <lockstep/random.hpp>
#include <lockstep/reader.hpp>
#include <lockstep/shrink.hpp>

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

using AnyCase = std::any;

struct Scene {
    std::string caption;  // "round 2, after the turn"
    Picture picture;
};

// A benchmark's cases, already parsed.
struct Workload {
    std::uint64_t items = 0;                // in one pass
    std::function<void(EngineId)> play;     // one pass over every case
    std::function<bool(EngineId)> correct;  // whether every answer is the oracle's
};

// A game with its types erased, once for each case and never for each step, so that campaigns,
// reports and the command line are ordinary compiled code. Not thread-safe: workers are processes.
class ErasedGame {
public:
    ErasedGame() = default;
    ErasedGame(const ErasedGame&) = delete;
    ErasedGame& operator=(const ErasedGame&) = delete;
    virtual ~ErasedGame() = default;

    virtual const GameInfo& info() const = 0;

    virtual AnyCase parse(Reader& reader) const = 0;
    virtual std::string print(const AnyCase& input) const = 0;
    virtual std::size_t size(const AnyCase& input) const = 0;
    virtual bool same(const AnyCase& one, const AnyCase& other) const = 0;

    // Builds the shared data of generators and coverage, so that workers inherit it.
    virtual void prepare() const = 0;
    // `ordinal` counts the cases of this one generator.
    virtual AnyCase generate(std::size_t generator, Random& random,
                             std::uint64_t ordinal) const = 0;
    virtual AnyCase decode(std::span<const std::uint8_t> bytes) const = 0;
    virtual AnyCase family_member(std::size_t family, std::uint64_t index) const = 0;
    virtual Candidates<AnyCase> candidates(std::size_t shrinker, const AnyCase& input) const = 0;
    // The case cut off after `moves` moves. Nothing unless it is a list of at least that many.
    virtual std::optional<AnyCase> prefix(const AnyCase& input, std::size_t moves) const = 0;

    // The engine's answer as text, from its unobserved path.
    virtual std::string solve(EngineId engine, const AnyCase& input) const = 0;
    // The start, then each Frame, up to `most_frames`.
    virtual std::vector<Scene> film(EngineId engine, const AnyCase& input,
                                    std::size_t most_frames) const = 0;

    // Adds the case, its steps, features and coverage to `tally`, if there is one.
    virtual CheckResult check(const AnyCase& input, const CheckPlan& plan, Beacon& beacon,
                              Tally* tally) const = 0;
    virtual std::size_t coverage_points() const = 0;

    // Reaching transition `stop_at` counts as a failure: it recovers the input behind a crash.
    virtual Exploration explore(EngineId engine, std::size_t part, Beacon& beacon,
                                std::optional<std::uint64_t> stop_at) const = 0;

    virtual Workload workload(std::size_t index) const = 0;
};

}  // namespace lockstep::detail
