#pragma once

#include <lockstep/detail/verdict.hpp>

#include "lockstep/src/guide/guide.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::detail {

// A bug that has been found and shrunk, and how to know it again.
struct KnownFailure {
    std::string name;  // of its finding
    EngineId engine = oracle_id;
    std::string check;
    std::string cause;
    std::optional<std::uint16_t> operation;  // without one, it stands for all failures of its kind
    Edges suspects{};                        // the edges that all of its examples ran
    Edges seen{};                            // and those that any did, sorted

    bool is_kind_of(const Failure& failure) const {
        return engine == failure.actor.engine && check == failure.check && cause == failure.cause;
    }
};

// Lets a worker count the failures that are known, and stop only for others.
struct KnownFailures {
    std::vector<KnownFailure> bugs;
    const Guide* guide = nullptr;  // knows which edges the passing cases run

    // Until enough cases have passed, nearly every edge seems rare.
    bool can_judge() const;
    // The edge that best tells these failures from passing cases: the rarest, unless all are
    // common.
    std::optional<std::uint16_t> mark_among(std::span<const std::uint16_t> suspects) const;

    // Whether neither a passing case nor this bug is known to run it.
    bool is_unheard_of(const KnownFailure& bug, std::uint16_t edge) const;

    // The bug that explains a failure which ran these edges, or null.
    const KnownFailure* explain(const Failure& failure, std::span<const std::uint16_t> edges) const;
};

}  // namespace lockstep::detail
