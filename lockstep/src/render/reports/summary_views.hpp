#pragma once

#include "lockstep/src/campaign/summary.hpp"

// A campaign as people and scripts see it. `program` starts the commands that replay its findings.
namespace lockstep::detail {

std::string summary_text(const Summary& summary, std::string_view program, bool colour);
// Only its results, for a test's output.
std::string brief_text(const Summary& summary);
std::string summary_json(const Summary& summary);
// One self-contained page, without scripts.
std::string summary_page(const Summary& summary, std::string_view program);
// Each finding that is not fixed is a failed test, and each subject without one is a test.
std::string summary_junit(const Summary& summary, std::string_view program);

// The keys that a finding has in any command's JSON.
Json finding_json(const Finding& it, const Json& path);

// What the views share. Each table starts with its headings.
using Table = std::vector<std::vector<std::string>>;
// Whether all its segments are of `prove`.
bool is_proof(const Summary& summary);
std::string totals_line(const Summary& summary);
std::string verdict_line(const Summary& summary);
std::string occurrence_line(const FiledFinding& filed);
std::string filed_text(const FiledFinding& filed, std::string_view program, bool colour);
Table shard_table(const Summary& summary);
Table segment_table(const Summary& summary);
Table learning_table(const Summary& summary);
// Its subject, numbered if that has several segments.
std::string segment_title(const Summary& summary, const Segment& segment);
// The rate, the coverage and the edges, over the campaign's running time.
std::string plots_html(const Summary& summary);

}  // namespace lockstep::detail
