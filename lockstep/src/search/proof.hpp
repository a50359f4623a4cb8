#pragma once

#include <lockstep/detail/erased_game.hpp>

#include "lockstep/src/finding/finding.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

struct ProofSettings {
    std::size_t jobs = 1;
    Limits limits;
    bool deep = false;
};

// The exhaustive comparison of one engine with its oracle. It stops at the first failure.
struct Proof {
    std::vector<Exploration> parts;    // parallel to GameInfo::parts; empty if not explored
    std::vector<FamilyInfo> families;  // those begun, each with the count that was checked
    std::optional<Finding> counterexample;
};

// Whether the game gives `prove` anything to do with this engine.
bool can_prove(const GameInfo& game, EngineId engine);

Proof prove(const ErasedGame& game, EngineId engine, const ProofSettings& settings);

}  // namespace lockstep::detail
