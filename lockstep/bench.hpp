#pragma once

#include <lockstep/any_game.hpp>

namespace lockstep {

// The whole `lockstep-bench` program, for these games' workloads. Link lockstep::bench.
//
// Two kinds of workload name mean something to it. `size:N` is a point on the chart of time against
// N. Names that agree up to a hyphen, like `20-dense` and `20-sparse`, also get a geometric mean.
//
// Returns 0; or 1 for a wrong answer or a slowdown, 2 for bad usage, 3 if the tool failed.
int run_benchmarks(int argc, char** argv, const Games& games);

}  // namespace lockstep
