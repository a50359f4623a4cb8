#include "lockstep/src/render/reports/summary_views.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/render/reports/proof_views.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

std::string coverage_text(const Segment& segment) {
    if (segment.coverage_points == 0) return "";
    return fmt::format("{} of {} {}",
                       percent_text(segment.tally.covered(), segment.coverage_points),
                       with_commas(segment.coverage_points), segment.coverage);
}

// In two columns.
std::string features_text(const Summary& summary, const Segment& segment) {
    if (segment.features.empty() || segment.tally.cases == 0) return "";
    Table rows((segment.features.size() + 1) / 2);
    for (std::size_t i = 0; i < segment.features.size(); ++i) {
        auto& row = rows[i % rows.size()];
        row.push_back(with_commas(segment.tally.features[i]));
        row.push_back(segment.features[i]);
    }
    std::string text = fmt::format("\n{} reached\n{}", segment_title(summary, segment),
                                   indented(table(rows, "rlrl")));
    if (const auto missed = never_reached(segment); !missed.empty()) {
        text += fmt::format("  warning: never reached: {}\n", joined(missed, "; "));
    }
    return text;
}

std::string shares_text(const Summary& summary, const Segment& segment) {
    const Table rows = share_rows(segment.tally);
    if (rows.empty()) return "";
    return fmt::format("\n{}\n{}", segment_title(summary, segment), indented(table(rows, "rl")));
}

std::string results_text(const Summary& summary) {
    std::string results;
    for (const ProofSummary& it : summary.proofs) results += proof_text(summary, it);
    for (const Segment& it : summary.segments) {
        if (!it.scope && it.tally.worst.exists())
            results += printable(it.key.subject) + ": " + worst_text(it.tally.worst) + '\n';
    }
    return results;
}

Words words_of(const Summary& summary) {
    return summary.segments.empty() ? game_words : summary.segments.front().words;
}

Table without_unused_headings(Table rows) {
    for (std::size_t i = 0; i < rows.front().size(); ++i) {
        const auto is_used = [&](const auto& row) { return !row[i].empty(); };
        if (std::none_of(rows.begin() + 1, rows.end(), is_used)) rows.front()[i].clear();
    }
    return rows;
}

}  // namespace

bool is_proof(const Summary& summary) {
    return !summary.segments.empty() &&
           std::ranges::all_of(summary.segments,
                               [](const Segment& it) { return it.scope && it.scope->is_proof; });
}

std::string totals_line(const Summary& summary) {
    if (!summary.seed) return "no totals could be read";
    if (is_proof(summary))
        return counted(summary.total.cases, "case") + " in " + duration_text(summary.time);
    const std::uint64_t steps = summary.total.steps;
    return fmt::format("seed {}: {}{} in {}, {} cases a second, digest {}", *summary.seed,
                       counted(summary.total.cases, "case"),
                       steps == 0 ? "" : " and " + counted(steps, words_of(summary).step),
                       duration_text(summary.time),
                       with_commas(static_cast<std::uint64_t>(summary.rate)),
                       hex(summary.total.digest));
}

std::string verdict_line(const Summary& summary) {
    std::uint64_t fixed = 0;
    bool oracle_fails = false;
    for (const FiledFinding& filed : summary.findings) {
        const bool is_fixed = filed.finding.status == Status::fixed;
        fixed += is_fixed ? 1 : 0;
        oracle_fails |= !is_fixed && filed.finding.blames_oracle();
    }
    const std::uint64_t others = summary.findings.size() - fixed;
    std::string verdict = summary.total.cases == 0 ? "no case was checked" : "nothing found";
    if (is_proof(summary) && std::ranges::all_of(summary.proofs, &ProofSummary::holds))
        verdict = "proved";
    if (summary.total.cases > 0 && !summary.unchecked.empty())
        verdict = (is_proof(summary) ? "there is no proof of " : "too little was checked of ") +
                  printable(joined(summary.unchecked));
    if (others > 0) verdict = counted(others, "finding");
    if (summary.broke_down)
        verdict = (others > 0 ? verdict + "; " : "") + "the campaign broke down";
    return fmt::format("{}{}{}", verdict, fixed == 0 ? "" : fmt::format("; {} fixed", fixed),
                       oracle_fails ? "; the oracle itself fails, so mend that first" : "");
}

std::string occurrence_line(const FiledFinding& filed) {
    return fmt::format("from {}{}", filed.origin(),
                       filed.occurrences == 1 ? ""
                                              : fmt::format(", one of {} that fail in this way",
                                                            with_commas(filed.occurrences)));
}

Table shard_table(const Summary& summary) {
    Table rows = {{"folder", "shard", "status", "cases"}};
    for (const FolderContents& it : summary.shards) {
        rows.push_back(
            {path_text(it.path),
             it.state ? fmt::format("{}/{}", it.state->shard.index, it.state->shard.count) : "",
             shard_status(it), it.state ? with_commas(it.state->cases()) : ""});
    }
    return rows;
}

Table segment_table(const Summary& summary) {
    const Words words = words_of(summary);
    Table rows = {
        {words.subject, "cases", words.step + std::string("s"), "digest", "coverage", "engines"}};
    for (const Segment& it : summary.segments) {
        const std::string engines = it.engines.empty() ? oracle_name : joined(it.engines);
        rows.push_back({segment_title(summary, it), with_commas(it.tally.cases),
                        it.tally.steps == 0 ? "" : with_commas(it.tally.steps),
                        it.scope && it.scope->is_proof ? "" : hex(it.tally.digest),
                        coverage_text(it), it.words.names_engines ? engines : ""});
    }
    return without_unused_headings(rows);
}

std::string filed_text(const FiledFinding& filed, std::string_view program, bool colour) {
    const Finding& finding = filed.finding;
    if (finding.status == Status::fixed) return "fixed: " + identity_text(finding) + '\n';
    FindingStyle style{.colour = colour, .in_full = !filed.on_disk};
    if (filed.on_disk) style.replay = command_to_replay(program, finding, filed.input_path());
    style.remark = occurrence_line(filed);
    return finding_text(finding, style);
}

Table learning_table(const Summary& summary) {
    Table rows = {{"guided", "edges", "corpus", "last new", "highest scores"}};
    for (const GuidanceSummary& it : summary.learnt) {
        const auto scores = mapped(
            it.scores, [](auto& one) { return fmt::format("{} at {}", one.second, one.first); });
        rows.push_back({it.key.subject, with_commas(it.edges), with_commas(it.entries),
                        duration_text(it.quiet_for) + " ago", joined(scores)});
    }
    return without_unused_headings(rows);
}

std::string segment_title(const Summary& summary, const Segment& segment) {
    std::size_t number = 0;
    std::size_t count = 0;
    for (const Segment& other : summary.segments) {
        count += other.key.subject == segment.key.subject ? 1U : 0U;
        if (&other == &segment) number = count;
    }
    return count == 1 ? segment.key.subject
                      : fmt::format("{} (segment {})", segment.key.subject, number);
}

std::string brief_text(const Summary& summary) {
    std::string text = results_text(summary);
    for (const FiledFinding& filed : summary.findings) text += filed_text(filed, "", false) + '\n';
    for (const std::string& warning : summary.warnings)
        text += printable("warning: " + warning) + '\n';
    if (is_proof(summary)) return text;
    return fmt::format("{}{}\n{}; saved in {}\n", text, totals_line(summary), verdict_line(summary),
                       path_text(summary.shards.front().path));
}

std::string summary_text(const Summary& summary, std::string_view program, bool colour) {
    std::string totals = table(shard_table(summary), "lllr");
    // A run that stops at its first failure has too few cases for features to say much.
    const bool cut_short = summary.time < Seconds(1) && exit_code_for(summary) != 0;
    for (const Segment& segment : summary.segments) {
        if (!cut_short) totals += features_text(summary, segment) + shares_text(summary, segment);
    }
    if (!summary.segments.empty()) totals += '\n' + table(segment_table(summary), "lrrlll");
    if (!summary.learnt.empty()) totals += '\n' + table(learning_table(summary), "lrrrl");
    std::string text = printable(totals);
    if (const std::string results = results_text(summary); !results.empty()) text += '\n' + results;
    for (const FiledFinding& filed : summary.findings) {
        text += '\n' + filed_text(filed, program, colour);
    }
    return fmt::format("{}\n{}\n{}\n", text, totals_line(summary), verdict_line(summary));
}

}  // namespace lockstep::detail
