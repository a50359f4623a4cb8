#pragma once

#include "props/monomino/state_graph.hpp"

namespace lockstep::monomino {

// Games within the puzzle's limit that, between them, take every transition of one board.
// Built on first use.
const std::vector<Moves>& tour_of(Variant variant);

}  // namespace lockstep::monomino
