#pragma once

#include "lockstep/src/render/reports/summary_views.hpp"

// A segment that goes through every case, as people and scripts see it.
namespace lockstep::detail {

// Without its finding.
std::string proof_text(const Summary& summary, const ProofSummary& proof);
std::string proof_html(const Summary& summary, const ProofSummary& proof);
Json proof_json(const Summary& summary, const ProofSummary& proof);

// Null if there is none.
Json worst_json(const Worst& worst);

}  // namespace lockstep::detail
