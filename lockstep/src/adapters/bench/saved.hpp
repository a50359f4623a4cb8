#pragma once

#include "lockstep/src/adapters/bench/results.hpp"

#include <string>

// Results as a JSON file.

namespace lockstep::detail::bench {

std::string results_json(const Results& results);

// Throws InputError for a file that results_json() did not write.
Results load_results(const std::string& path);

}  // namespace lockstep::detail::bench
