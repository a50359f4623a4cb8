#pragma once

#include "lockstep/src/campaign/filed_finding.hpp"
#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/guide/known_failures.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lockstep::detail {

// Tells apart one subject's failures that have the same identity: by the operation that went wrong,
// and by a rare edge that one runs and the other does not.
class Variants {
public:
    explicit Variants(const Guide* guide) : known_{{}, guide} {}

    // For the workers.
    const KnownFailures& known() const { return known_; }

    // From now on its like is counted. It must be open and shrunk.
    void learn(const Executor& executor, const FiledFinding& filed);
    bool knows(const FiledFinding& filed) const { return paths_.contains(filed.folder.filename()); }
    // What other shards can know it by. Of a lone finding, that is only an edge which always fails.
    std::optional<std::uint16_t> edge_of(const FiledFinding& filed, bool is_alone) const;

    // The name of the known finding that it repeats. If it is unlike those of its identity, it has
    // been confirmed and shrunk, to an input that still is.
    std::optional<std::string> repeated_by(Executor executor, Finding& finding);

    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Trace {
        Edges path;      // of the shrunk input
        Edges suspects;  // those of them that the original ran too
    };

    Trace trace(const Executor& executor, const Finding& finding) const;
    bool is_same(const KnownFailure& bug, const Trace& fresh) const;
    int count_unheard_of(const Failure& failure, const Edges& edges);

    KnownFailures known_;
    std::map<std::string, Edges> paths_;  // by name
    std::map<std::string, int> shrunk_;   // later failures, by the name of the first of their kind
    std::map<std::uint16_t, int> failures_at_;  // by edge
    std::vector<std::string> warnings_;
};

}  // namespace lockstep::detail
