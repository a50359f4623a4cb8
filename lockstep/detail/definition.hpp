#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/coverage.hpp>
#include <lockstep/detail/engine.hpp>
#include <lockstep/detail/optional_rules.hpp>
#include <lockstep/detail/simulation.hpp>
#include <lockstep/part.hpp>
#include <lockstep/random.hpp>
#include <lockstep/shrink.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

struct Violation {
    std::size_t frame;
    std::string reason;
};

// All that is registered with a game, under the names in `info`.
template <class R>
struct Definition {
    using Case = typename R::Case;
    using Frame = FrameOf<R>;

    // Takes a whole trace, so that the check of each step is inlined into the loop.
    using Invariant = std::function<std::optional<Violation>(const Case&, const Frame& start,
                                                             std::span<const Frame>)>;
    struct Relation {
        std::function<Case(const Case&)> transform;
        std::function<Reason(const Run<R>&, const Run<R>&)> compare;
    };
    struct FeatureCounter {
        std::size_t features;
        std::function<void(const Run<R>&, std::span<std::uint64_t>)> count;
    };
    struct WorkloadSource {
        std::function<std::vector<Case>()> cases;
        std::function<std::uint64_t(const Case&)> items;
    };

    SimulationInfo info;
    std::vector<Engine<R>> engines;
    std::vector<std::function<Case(Random&, std::uint64_t)>> generators;
    std::vector<std::function<Candidates<Case>(const Case&)>> shrinkers;
    std::vector<Invariant> invariants;
    std::vector<Relation> relations;
    std::vector<FeatureCounter> feature_counters;
    std::vector<std::function<double(const Run<R>&)>> targets;
    std::function<std::size_t()> coverage_points;
    std::function<void(const Run<R>&, Coverage)> cover;
    std::function<std::vector<int>(const Run<R>&)> traits;
    std::function<std::string(const Frame&)> describe;
    std::vector<std::function<void()>> preparations;
    std::function<Case(std::span<const std::uint8_t>)> decoder;
    std::vector<MoveOf<R>> alphabet;
    std::vector<Part<R>> parts;
    std::vector<std::function<Case(std::uint64_t)>> families;
    std::vector<WorkloadSource> workloads;

    std::string caption(const Frame& frame, std::size_t index) const {
        return describe ? describe(frame) : caption_of<R>(frame, index);
    }
};

}  // namespace lockstep::detail
