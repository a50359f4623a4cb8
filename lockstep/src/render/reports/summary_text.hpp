#pragma once

#include "lockstep/src/campaign/summary.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

using Table = std::vector<std::vector<std::string>>;

// The parts that the terminal and the page share. Each table starts with its headings.
std::string totals_line(const Summary& summary);
std::string verdict_line(const Summary& summary);
std::string occurrence_line(const FiledFinding& filed);
Table shard_table(const Summary& summary);
Table segment_table(const Summary& summary);
// Empty unless the campaign is guided.
Table learning_table(const Summary& summary);
std::string filed_text(const FiledFinding& filed, std::string_view program, bool colour);
// Its game, numbered if the game has several segments.
std::string segment_title(const Summary& summary, const Segment& segment);

// Totals, features and findings. `program` starts the commands that replay them.
std::string summary_text(const Summary& summary, std::string_view program, bool colour);

}  // namespace lockstep::detail
