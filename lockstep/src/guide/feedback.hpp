#pragma once

#include "lockstep/src/guide/corpus.hpp"

#include <cstdint>
#include <span>
#include <vector>

// What instrumented code and target() have reported of the latest case in this process.

namespace lockstep::detail {

// Whether this program holds code from lockstep_instrument().
bool is_instrumented();
// Whether any of its properties could call target().
bool may_call_target();

// The program, or a shared library. Of its code and its literals: all that cannot be written to.
struct Module {
    std::string path;
    std::uintptr_t start;  // as the file has it
    std::uintptr_t address;
    std::uintptr_t size;
};
std::vector<Module> loaded_modules();

using Edges = std::vector<std::uint16_t>;

namespace feedback {

// Forgets the last case. Nothing is recorded until the first call. See Probes for `blocks`.
void begin_case(std::uint64_t* blocks = nullptr);

// In the next case only.
void skip_comparisons();

// In the order in which they first ran.
std::span<const std::uint16_t> edges();
// Replaces the list's contents.
void list_site_scores(std::vector<SiteScore>& site_scores);
std::vector<Comparison> comparisons();
Scores scores();

// All of the above, for a case that ran in another process.
struct Report {
    Edges edges;
    std::vector<SiteScore> site_scores;
    std::vector<Comparison> comparisons;
    Scores scores;
};

bool is_wanted();  // since begin_case() has been called
Report report();
void take(Report report);

}  // namespace feedback
}  // namespace lockstep::detail
