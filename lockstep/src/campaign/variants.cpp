#include "lockstep/src/campaign/variants.hpp"

#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/subject/catalogue.hpp"

#include <algorithm>

// Two bugs may fail one assertion: say, one in handling escapes and one in handling long lines.
// Each then runs an edge that passing cases seldom do, its "mark", and the marks tell them apart.

namespace lockstep::detail {
namespace {

// For each identity.
constexpr std::ptrdiff_t most_variants = 5;
constexpr int most_shrunk = 24;
constexpr int times_to_suspect = 10;

Edges sorted(Edges edges) {
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

Edges joined_edges(Edges one, const Edges& other) {
    one.insert(one.end(), other.begin(), other.end());
    return sorted(std::move(one));
}

// In the order of the first.
Edges shared_edges(Edges one, const Edges& other) {
    std::erase_if(
        one, [all = sorted(other)](auto edge) { return !std::ranges::binary_search(all, edge); });
    return one;
}

Failure failure_of(const SubjectInfo& info, const Finding& it) {
    const Actor actor{require_engine(info, it.engine), Role::engine, it.operation};
    return {.actor = actor, .check = it.check, .message = {}, .cause = it.cause};
}

}  // namespace

Variants::Trace Variants::trace(const Executor& executor, const Finding& finding) const {
    if (known_.guide == nullptr || finding.check == checks::hang) return {};
    const CheckPlan plan = plan_to_find(executor.info(), finding);
    const Edges path = edges_run_by(executor, finding.input, plan);
    // Edges that only the shrunk input or only the original runs are due to its size, not the bug.
    return {path, shared_edges(path, edges_run_by(executor, finding.original, plan))};
}

void Variants::learn(const Executor& executor, const FiledFinding& filed) {
    const std::string name = filed.folder.filename();
    const Finding& it = filed.finding;
    const auto [path, suspects] = trace(executor, it);
    paths_[name] = path;
    known_.bugs.push_back({name, require_engine(executor.info(), it.engine), it.check, it.cause,
                           it.operation, suspects, sorted(suspects)});
}

std::optional<std::uint16_t> Variants::edge_of(const FiledFinding& filed, bool is_alone) const {
    if (!known_.can_judge()) return filed.finding.edge;
    const auto bug =
        std::ranges::find(known_.bugs, filed.folder.filename().native(), &KnownFailure::name);
    const auto mark = known_.mark_among(bug->suspects);
    return mark && is_alone && known_.guide->corpus().visits(*mark) > 0 ? std::nullopt : mark;
}

bool Variants::is_same(const KnownFailure& bug, const Trace& fresh) const {
    if (const auto mark = known_.mark_among(fresh.suspects)) {
        return std::ranges::count(paths_.at(bug.name), *mark) != 0;
    }
    // With nothing of its own to show, it differs only from a bug whose edge always fails.
    const auto theirs = known_.mark_among(bug.suspects);
    return !theirs || known_.guide->corpus().visits(*theirs) > 0;
}

// The most failures that any of them has now had, if a bug with no mark might explain them.
int Variants::count_unheard_of(const Failure& failure, const Edges& edges) {
    const auto bug = std::ranges::find_if(known_.bugs, [&](const KnownFailure& it) {
        return it.is_kind_of(failure) && it.operation == failure.actor.index &&
               !known_.mark_among(it.suspects);
    });
    int most = 0;
    for (const std::uint16_t edge : edges) {
        if (bug == known_.bugs.end() || !known_.is_unheard_of(*bug, edge)) continue;
        most = std::max(most, ++failures_at_[edge]);
    }
    return most;
}

std::optional<std::string> Variants::repeated_by(Executor executor, Finding& finding) {
    const Failure failure = failure_of(executor.info(), finding);
    const auto is_kin = [&](const KnownFailure& it) { return it.is_kind_of(failure); };
    const auto first = std::ranges::find_if(known_.bugs, is_kin);
    if (first == known_.bugs.end()) return std::nullopt;
    std::string first_name = first->name;
    // What kills its worker leaves no trace, and can be known only by its operation.
    const bool is_traceable = std::ranges::any_of(
        known_.bugs, [&](const KnownFailure& it) { return is_kin(it) && !it.seen.empty(); });
    const Edges edges =
        is_traceable ? edges_run_by(executor, finding.input, plan_to_find(executor.info(), finding))
                     : Edges();
    if (const KnownFailure* const bug = known_.explain(failure, edges)) return bug->name;
    // An edge that no passing case has run may be a bug's own, or a common bug may merely have been
    // the first to get there. It is the former if the edge keeps failing.
    const int times = count_unheard_of(failure, edges);
    const bool is_suspected = times >= times_to_suspect;
    if (times > 1 && !is_suspected) return first_name;
    if (std::ranges::count_if(known_.bugs, is_kin) >= most_variants ||
        ++shrunk_[first_name] > most_shrunk) {
        known_.bugs.push_back({first_name, failure.actor.engine, failure.check, failure.cause, {}});
        warnings_.push_back(
            first_name +
            " now also counts failures that may be other bugs; mend some, and run again");
        return first_name;
    }

    // Shrinking would slip to a commoner bug if it could.
    KnownFailures avoided = known_;
    std::erase_if(avoided.bugs, [&](const KnownFailure& it) {
        return !is_suspected && !known_.mark_among(it.suspects);
    });
    executor.known = &avoided;
    finding.keeps_operation = true;
    settle(executor, finding);
    executor.known = nullptr;
    if (finding.status == Status::flaky) return first_name;

    const Trace fresh = trace(executor, finding);
    for (KnownFailure& bug : known_.bugs) {
        if (!is_kin(bug) || bug.operation != finding.operation || !is_same(bug, fresh)) continue;
        bug.suspects = shared_edges(fresh.suspects, paths_.at(bug.name));
        if (is_suspected) bug.seen = joined_edges(bug.seen, edges);
        return bug.name;
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
