#include "lockstep/src/campaign/summary.hpp"

#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lockstep::detail {
namespace {

void require_siblings(const FolderContents& one, const FolderContents& other) {
    const auto refuse = [&](const std::string& problem) {
        throw InputError(
            fmt::format("{} and {} {}", path_text(one.path), path_text(other.path), problem));
    };
    const CampaignState& a = *one.state;
    const CampaignState& b = *other.state;
    if (a.seed != b.seed) {
        refuse(fmt::format("are mismatched: their seeds are {} and {}", a.seed, b.seed));
    }
    if (a.shard.count != b.shard.count) {
        refuse(fmt::format("are mismatched: they are shards {}/{} and {}/{}", a.shard.index,
                           a.shard.count, b.shard.index, b.shard.count));
    }
    if (a.shard == b.shard) {
        refuse(fmt::format("are both shard {}/{}: a repeated shard would count twice",
                           a.shard.index, a.shard.count));
    }
}

// What the latest run was asked to do.
auto assignment_of(const CampaignState& state) {
    std::set<SegmentKey> keys;
    for (const std::size_t segment : state.active) keys.insert(state.segments[segment].key);
    return std::pair(keys, state.wanted_cases);
}

// Earlier runs may have gone past the latest one's --cases.
bool has_extra_cases(const CampaignState& state) {
    return state.wanted_cases && std::ranges::any_of(state.active, [&](std::size_t segment) {
               const auto& done = state.segments[segment].done.list();
               return !state.segments[segment].scope && !done.empty() &&
                      done.back().end > state.shard.share_of(*state.wanted_cases);
           });
}

void add_state(Summary& summary, const CampaignState& state) {
    summary.seed = state.seed;
    summary.shard_count = state.shard.count;
    summary.time = std::max(summary.time, state.time);
    if (state.time > Seconds(0)) {
        summary.rate += static_cast<double>(state.cases()) / state.time.count();
    }
    for (std::size_t index = 0; const Segment& segment : state.segments) {
        const bool is_active = std::ranges::count(state.active, index++) != 0;
        if (segment.scope && segment.done.list().empty() && !is_active)
            continue;  // it was given up
        summary.total += {segment.tally.cases, segment.tally.steps, segment.tally.digest, {}, {}};
        const auto twin = std::ranges::find(summary.segments, segment.key, &Segment::key);
        if (twin == summary.segments.end()) {
            summary.segments.emplace_back(segment).done = {};
            continue;
        }
        twin->tally += segment.tally;
        for (const std::string& engine : segment.engines) twin->note_engine(engine);
    }
}

// One that fails today comes first, and then the smaller.
bool is_better(const Finding& one, const Finding& other) {
    const auto rank = [](const Finding& it) {
        return std::pair(it.status == Status::fixed, it.status);
    };
    return rank(one) != rank(other) ? rank(one) < rank(other) : is_smaller(one.input, other.input);
}

// Each shard has its own variants of a bug, in its own order.
bool is_twin(const FiledFinding& one, const FiledFinding& other) {
    const Finding& a = one.finding;
    const Finding& b = other.finding;
    return one.folder.parent_path() != other.folder.parent_path() && a.is_same_bug(b) &&
           a.operation == b.operation && (a.edge == b.edge || a.input.text == b.input.text);
}

GuidanceSummary learnt_in(const std::vector<FolderContents>& shards, const SegmentKey& key) {
    GuidanceSummary learnt{key};
    std::set<std::uint16_t> edges;
    std::set<StoredCorpus::Case> cases;
    for (const FolderContents& shard : shards) {
        if (!shard.state) continue;
        const auto segment = std::ranges::find(shard.state->segments, key, &Segment::key);
        if (segment == shard.state->segments.end()) continue;
        learnt.quiet_for = std::min(learnt.quiet_for, shard.state->time - segment->last_news);
        for (const StoredCorpus& corpus : shard.corpora) {
            if (corpus.subject != key.subject || corpus.engine != key.engine) continue;
            edges.insert(corpus.edges.begin(), corpus.edges.end());
            cases.insert(corpus.cases.begin(), corpus.cases.end());
            keep_highest(learnt.scores, corpus.scores);
        }
    }
    learnt.edges = edges.size();
    learnt.entries = cases.size();
    return learnt;
}

void add_learnt(Summary& summary, const CampaignState& state) {
    for (const std::size_t segment : state.active) {
        const SegmentKey& key = state.segments[segment].key;
        if (key.guided && std::ranges::count(summary.learnt, key, &GuidanceSummary::key) == 0) {
            summary.learnt.push_back(learnt_in(summary.shards, key));
        }
    }
}

void add_findings(Summary& summary, const FolderContents& shard) {
    for (FiledFinding filed : shard.findings) {
        const std::string name = filed.folder.filename();
        if (shard.state && shard.state->occurrences.contains(name)) {
            filed.occurrences = shard.state->occurrences.at(name);
        }
        const auto twin = std::ranges::find_if(
            summary.findings, [&](const FiledFinding& it) { return is_twin(it, filed); });
        if (twin == summary.findings.end()) {
            summary.findings.push_back(std::move(filed));
            continue;
        }
        filed.occurrences = twin->occurrences += filed.occurrences;
        if (is_better(filed.finding, twin->finding)) *twin = std::move(filed);
    }
}

void add_proofs(Summary& summary) {
    for (std::size_t index = 0; index < summary.segments.size(); ++index) {
        const Segment& segment = summary.segments[index];
        if (!segment.scope) continue;
        ProofSummary& proof = summary.proofs.emplace_back(ProofSummary{index});
        for (const FolderContents& shard : summary.shards) {
            if (!shard.state) continue;
            const auto own = std::ranges::find(shard.state->segments, segment.key, &Segment::key);
            proof.finished_shards +=
                own != shard.state->segments.end() && own->is_exhausted() ? 1U : 0U;
        }
        proof.is_whole = proof.finished_shards == summary.shard_count;
        proof.holds = proof.is_whole && segment.tally.failed == 0 &&
                      finding_of(summary, segment.key.subject) == nullptr &&
                      verdict_of(segment.tally, true).is<Passed>();
    }
}

// Only the whole can say that too much was rejected.
Verdict verdict_of(const Summary& summary, const ProofSummary& proof) {
    const Segment& segment = summary.segments[proof.segment];
    if (segment.tally.failed > 0 && finding_of(summary, segment.key.subject) == nullptr)
        return Unchecked{"some of its cases have failed"};
    if (proof.is_whole) {
        const Verdict verdict = verdict_of(segment.tally, true);
        return segment.scope->is_proof && verdict.is<Rejected>()
                   ? Unchecked{"every case was skipped"}
                   : verdict;
    }
    if (proof.finished_shards == summary.shards.size()) return Passed();
    return segment.scope->is_proof ? Unchecked{"its proof is not finished"}
                                   : verdict_of(segment.tally, true);
}

// A shard whose share of --cases is none has left nothing undone.
void find_unchecked(Summary& summary) {
    for (std::size_t index = 0; const Segment& segment : summary.segments) {
        const auto proof = std::ranges::find(summary.proofs, index++, &ProofSummary::segment);
        const auto wants_it = [&](const FolderContents& it) {
            return it.state && assignment_of(*it.state).first.contains(segment.key) &&
                   it.state->shard.share_of(it.state->wanted_cases.value_or(UINT64_MAX)) > 0;
        };
        const Verdict verdict =
            segment.scope ? verdict_of(summary, *proof) : verdict_of(segment.tally);
        if (!verdict.is<Unchecked>() || std::ranges::none_of(summary.shards, wants_it) ||
            std::ranges::count(summary.unchecked, segment.key.subject) != 0)
            continue;
        summary.unchecked.push_back(segment.key.subject);
        if ((segment.tally.cases > 0 || segment.scope) && !summary.broke_down &&
            summary.findings.empty())
            summary.warnings.push_back(segment.key.subject + ": " + verdict.as<Unchecked>()->why);
    }
    // A run that ended before it had chosen its subjects.
    if (summary.segments.empty()) summary.unchecked = {"anything"};
}

}  // namespace

void find_missing_shards(Summary& summary) {
    if (!summary.seed) return;
    for (const ProofSummary& proof : summary.proofs) {
        const Segment& it = summary.segments[proof.segment];
        if (it.scope->is_proof && summary.shards.size() < summary.shard_count &&
            std::ranges::count(summary.unchecked, it.key.subject) == 0)
            summary.unchecked.push_back(it.key.subject);
    }
    std::vector<std::string> names;
    std::uint64_t next = 0;
    const auto reach = [&](std::uint64_t present) {
        if (next < present) {
            summary.missing_shards.push_back({next, present});
            names.push_back(next + 1 == present ? std::to_string(next)
                                                : fmt::format("{} to {}", next, present - 1));
        }
        next = present + 1;
    };
    for (const FolderContents& shard : summary.shards) {
        if (shard.state) reach(shard.state->shard.index);
    }
    reach(summary.shard_count);
    if (names.empty()) return;
    summary.warnings.push_back(fmt::format("of {} shards, these are missing from the totals: {}",
                                           summary.shard_count, joined(names)));
}

Summary summarise(std::vector<FolderContents> folders) {
    std::ranges::stable_sort(folders, {}, [](const FolderContents& it) {
        return it.state ? it.state->shard.index : UINT64_MAX;
    });
    Summary summary;
    summary.shards = std::move(folders);
    const FolderContents* previous = nullptr;
    for (const FolderContents& shard : summary.shards) {
        add_findings(summary, shard);
        if (!shard.state) continue;
        add_state(summary, *shard.state);
        add_learnt(summary, *shard.state);
        if (const auto& error = shard.state->breakdown) {
            summary.broke_down = true;
            summary.warnings.push_back(path_text(shard.path) + " broke down: " + *error);
        }
        for (const std::string& warning : shard.state->warnings) {
            if (std::ranges::count(summary.warnings, warning) == 0)
                summary.warnings.push_back(warning);
        }
        if (has_extra_cases(*shard.state)) {
            summary.warnings.push_back(path_text(shard.path) +
                                       " has done more than its share of --cases");
        }
        if (previous != nullptr) {
            require_siblings(*previous, shard);
            if (assignment_of(*previous->state) != assignment_of(*shard.state)) {
                summary.warnings.push_back(
                    fmt::format("{} and {} are mismatched: their subjects, generators, guidance, "
                                "--engine or --cases differ, or a proof's build or --up-to",
                                path_text(previous->path), path_text(shard.path)));
            }
        }
        previous = &shard;
    }
    add_proofs(summary);
    find_unchecked(summary);
    return summary;
}

const char* shard_status(const FolderContents& shard) {
    if (!shard.state) return "damaged";
    if (shard.running) return "running";
    if (shard.state->breakdown) return "broken";
    return shard.state->complete() ? "finished" : "stopped";
}

std::vector<std::string> never_reached(const Segment& segment) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < segment.features.size(); ++i) {
        if (segment.tally.features[i] == 0) names.push_back(segment.features[i]);
    }
    return names;
}

const FiledFinding* finding_of(const Summary& summary, const std::string& subject) {
    const auto found = std::ranges::find_if(summary.findings, [&](const FiledFinding& it) {
        return it.finding.subject == subject && it.finding.status != Status::fixed;
    });
    return found == summary.findings.end() ? nullptr : &*found;
}

int exit_code_for(const Summary& summary) {
    int code = summary.broke_down ? exit_code::tool_failed : exit_code::nothing_found;
    for (const FiledFinding& filed : summary.findings) {
        if (filed.finding.status != Status::fixed) {
            code = std::max(code, exit_code_for(filed.finding));
        }
    }
    return code == exit_code::nothing_found && !summary.unchecked.empty() ? exit_code::tool_failed
                                                                          : code;
}

}  // namespace lockstep::detail
