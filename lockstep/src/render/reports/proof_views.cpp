#include "lockstep/src/render/reports/proof_views.hpp"

#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/execute/enumeration.hpp"
#include "lockstep/src/render/chart.hpp"
#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lockstep::detail {
namespace {

std::string key_text(const KeyRange& keys, Int key) {
    const auto bits = static_cast<std::uint64_t>(key);
    if (keys.kind == KeyRange::floats) return literal(value_of_key<float>(bits));
    if (keys.kind == KeyRange::doubles) return literal(value_of_key<double>(bits));
    return key < 0 ? literal(static_cast<std::int64_t>(key)) : std::to_string(bits);
}

std::string range_text(const KeyRange& keys) {
    if (keys.kind == KeyRange::floats && keys.high == INT32_MAX)
        return "every bit pattern of a float";
    return key_text(keys, keys.low) + " to " + key_text(keys, keys.high);
}

// What a whole proof covers.
std::string scope_text(const Segment& segment, bool is_whole) {
    const Scope& scope = *segment.scope;
    const std::uint64_t rejected = sum_of(segment.tally.rejections);
    std::string text = "on every case";
    if (scope.up_to) {
        text += " whose lists, strings, trees and runs of operations have at most " +
                counted(*scope.up_to, "item");
        if (scope.has_schedule) {
            text += ", under every sequentially consistent schedule with at most " +
                    counted(*scope.up_to, "preemption") +
                    " in which a thread that spins gives way (stale reads of relaxed atomics are "
                    "not explored)";
        }
    } else if (!scope.choices.empty() &&
               (!is_whole || segment.tally.cases + rejected == scope.estimate)) {
        text += ": " + joined(mapped(scope.choices, range_text), ", then ");
    } else {
        text += " of its domains";
    }
    for (const auto& [by, count] : commonest_first(segment.tally.rejections))
        text += fmt::format(", but for {} that {} rejected", with_commas(count), by);
    return text;
}

// Neighbouring bands are joined where little lies between their failures.
std::vector<Band> failing_ranges(const Segment& segment) {
    std::vector<Band> ranges;
    if (!segment.scope->banded) return ranges;
    const KeyRange& keys = *segment.scope->banded;
    const Int near = std::max<Int>(count_of(keys) / band_count(keys) / 2, 1);
    for (const Band& band : segment.tally.bands) {
        if (band.failed == 0) continue;
        if (ranges.empty() || band.first_failed - ranges.back().last_failed > near)
            ranges.emplace_back();
        ranges.back() += band;
    }
    return ranges;
}

Table ranges_table(const Segment& segment) {
    const bool is_size = segment.scope->banded && segment.scope->banded->kind == KeyRange::lengths;
    Table rows = {{"failing cases", is_size ? "first size from" : "first draw from", "to"}};
    for (const Band& it : failing_ranges(segment)) {
        rows.push_back({with_commas(it.failed), key_text(*segment.scope->banded, it.first_failed),
                        key_text(*segment.scope->banded, it.last_failed)});
    }
    return rows;
}

std::string status_line(const Summary& summary, const ProofSummary& proof) {
    const Segment& segment = summary.segments[proof.segment];
    const Tally& tally = segment.tally;
    const std::string cases = counted(tally.cases, "case");
    if (proof.holds) {
        return fmt::format("{} {} ({}, {})",
                           segment.scope->is_proof ? "holds" : "exhaustive: it holds",
                           scope_text(segment, true), cases, duration_text(summary.time));
    }
    if (tally.failed > 0 && proof.is_whole)
        return fmt::format("{} of {} fail, {}", with_commas(tally.failed), cases,
                           scope_text(segment, true));
    if (finding_of(summary, segment.key.subject) != nullptr)
        return tally.failed > 0 ? "refuted after " + cases
                                : "refuted by a pin, a trial or an earlier run";
    if (const Verdict verdict = verdict_of(tally, true); proof.is_whole)
        return "not proved: " +
               (verdict.is<Unchecked>() ? verdict.as<Unchecked>()->why : "every case was skipped");
    const std::string shards = summary.shard_count == 1
                                   ? ""
                                   : fmt::format("; {} of {} finished", proof.finished_shards,
                                                 counted(summary.shard_count, "shard"));
    if (tally.cases >= segment.scope->estimate)
        return fmt::format("not proved: {} have passed{}", cases, shards);
    return fmt::format("not proved: {} of about {} have passed{}", with_commas(tally.cases),
                       counted(segment.scope->estimate, "case"), shards);
}

std::string plot_of(const Segment& segment, const std::string& title,
                    const std::vector<Series>& all) {
    const KeyRange& keys = *segment.scope->banded;
    const auto across = [&](double band) -> std::string {
        const Int key = std::min(band_start(keys, static_cast<std::size_t>(band)), keys.high);
        if (keys.kind != KeyRange::floats && keys.kind != KeyRange::doubles)
            return count_of(keys) < 1'000'000 ? key_text(keys, key)
                                              : fmt::format("{:.3g}", static_cast<double>(key));
        const auto bits = static_cast<std::uint64_t>(key);
        return fmt::format("{:.3g}", keys.kind == KeyRange::floats ? value_of_key<float>(bits)
                                                                   : value_of_key<double>(bits));
    };
    Chart chart(title, mapped(all, &Series::name), 760);
    chart.lines("", all, {across, static_cast<double>(band_count(keys)), false, 8},
                {[](double it) { return fmt::format("{:g}", it); }, 1e-300});
    return "<figure class=\"plot\">" + chart.svg() + "</figure>\n";
}

std::string plots_of(const Segment& segment) {
    const Tally& tally = segment.tally;
    if (!segment.scope->banded || tally.bands.size() != band_count(*segment.scope->banded))
        return "";
    Series errors{"worst error", {}};
    Series failures{"failing cases", {}};
    // An infinite error is drawn at the top.
    double top = greatest_error(tally.worst.tolerance);
    for (const Band& it : tally.bands)
        top = std::max(top, std::isfinite(it.worst_error) ? it.worst_error : 0);
    for (double x = 0; const Band& it : tally.bands) {
        for (const double edge : {x, x + 1}) {
            if (it.worst_error >= 0)
                errors.points.push_back({edge, std::min({it.worst_error, 1.1 * top, 1e300})});
            if (it.cases > 0) failures.points.push_back({edge, static_cast<double>(it.failed)});
        }
        ++x;
    }
    std::string html;
    if (!errors.points.empty()) {
        const double bound = std::min(greatest_error(tally.worst.tolerance), 1e300);
        const Series limit{"tolerance",
                           {{0, bound}, {static_cast<double>(tally.bands.size()), bound}}};
        html += plot_of(segment,
                        fmt::format("The error ({}) against the first draw",
                                    unit_of_error(tally.worst.tolerance)),
                        {errors, limit});
    }
    if (tally.failed > 0 && !failures.points.empty())
        html += plot_of(segment, "Failing cases against the first draw", {failures});
    return html;
}

}  // namespace

Json worst_json(const Worst& worst) {
    if (!worst.exists()) return nullptr;
    return {
        {"error", worst.error}, {"unit", unit_of_error(worst.tolerance)}, {"input", worst.text}};
}

std::string proof_text(const Summary& summary, const ProofSummary& proof) {
    const Segment& segment = summary.segments[proof.segment];
    std::string text = printable(segment.key.subject + ": " + status_line(summary, proof)) + '\n';
    if (const Table rows = ranges_table(segment); rows.size() > 1 && proof.is_whole)
        text += indented(abridged(table(rows, "rll"), 24));
    return segment.tally.worst.exists() ? text + indented(worst_text(segment.tally.worst)) : text;
}

Json proof_json(const Summary& summary, const ProofSummary& proof) {
    const Segment& segment = summary.segments[proof.segment];
    const FiledFinding* const filed = finding_of(summary, segment.key.subject);
    Json finding = filed != nullptr ? finding_json(filed->finding, nullptr) : Json();
    const auto range_json = [&](const Band& it) {
        return Json{{"from", key_text(*segment.scope->banded, it.first_failed)},
                    {"to", key_text(*segment.scope->banded, it.last_failed)},
                    {"cases", it.failed}};
    };
    return {{"game", segment.key.subject},
            {"engine", segment.engines.empty() ? oracle_name : segment.engines.back()},
            {"holds", proof.holds},
            {"scope", scope_text(segment, proof.is_whole)},
            {"moves", nullptr},
            {"states", nullptr},
            {"transitions", nullptr},
            {"cases", segment.tally.cases},
            {"input", finding["input"]},
            {"property", finding["property"]},
            {"seconds", summary.time.count()},
            {"worst", worst_json(segment.tally.worst)},
            {"pin", finding["pin"]},
            {"finished", proof.is_whole},
            {"rejected", sum_of(segment.tally.rejections)},
            {"failed", segment.tally.failed},
            {"failing", mapped(failing_ranges(segment), range_json)}};
}

std::string proof_html(const Summary& summary, const ProofSummary& proof) {
    const Segment& segment = summary.segments[proof.segment];
    std::string html =
        element("h2", segment.key.subject) + element("p", status_line(summary, proof));
    if (segment.tally.worst.exists()) html += element("p", worst_text(segment.tally.worst));
    if (const Table rows = ranges_table(segment); rows.size() > 1) html += table_html(rows, "rll");
    return html + plots_of(segment);
}

}  // namespace lockstep::detail
