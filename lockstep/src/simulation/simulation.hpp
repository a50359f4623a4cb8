#pragma once

#include <lockstep/any_game.hpp>
#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/search/test_run.hpp"
#include "lockstep/src/subject/catalogue.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace lockstep::detail {

Subjects subjects_of(const Games& games);

// Throws InputError.
const Simulation& require_game(const Games& games, std::string_view name);

// Its tests for a user's suite, with their titles.
std::vector<std::pair<std::string, Test>> tests_of(const AnyGame& game);

// The exhaustive comparison of one engine with its oracle. It stops at the first failure.
struct Proof {
    std::vector<Exploration> parts;    // parallel to SimulationInfo::parts; empty if not explored
    std::vector<FamilyInfo> families;  // those begun, each with the count that was checked
    std::optional<Finding> counterexample;

    // Trying nothing proves nothing.
    bool is_empty() const { return parts.empty() && families.empty(); }
};

Proof prove(const Simulation& game, const Executor& executor, EngineId engine, std::size_t jobs,
            bool deep);

}  // namespace lockstep::detail
