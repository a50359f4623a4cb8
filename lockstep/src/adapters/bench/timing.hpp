#pragma once

#include "lockstep/src/adapters/bench/results.hpp"
#include "lockstep/src/adapters/options/command.hpp"

// Which benchmarks a run has, and timing them.

namespace lockstep::detail::bench {

struct Settings {
    // Google Benchmark prints its own report, and there is no table.
    bool native_report = false;
    std::size_t repetitions = 7;
    std::optional<std::string> json;
    std::optional<std::string> svg;
    std::optional<std::string> compare;
    std::optional<std::string> native_file{};  // --benchmark_out
    std::vector<std::string> library_flags;
};

// Throws InputError.
Settings settings_from(const Arguments& arguments);

struct TimedEngine {
    EngineId id;
    std::string name;  // the engine's own, or its alias
};

// One workload, and the engines that are timed on it.
struct Group {
    const Subject* subject;
    std::size_t workload;
    std::vector<TimedEngine> engines;

    const std::string& subject_name() const { return subject->info().name; }
    const std::string& workload_name() const { return subject->info().workloads[workload]; }
    std::string benchmark_name(const TimedEngine& engine) const {
        return subject_name() + '/' + engine.name + '/' + workload_name();
    }
};

// What the filter matches, read as Google Benchmark reads it. An engine that answers to an alias is
// entered under both names. Throws InputError if the filter is malformed, or matches nothing.
std::vector<Group> matching_groups(const Subjects& subjects, const std::string& filter);

// Fit for a table of ratios: the oracle comes first, and each engine once, under its own name.
std::vector<Group> against_oracle(std::vector<Group> groups);

// A group with its cases.
struct Loaded : Group {
    Workload cases;
    bool has_threads = false;
};

// Checks every engine's answers. One that is wrong is named on standard error and left out, and
// then `all_agree` is false.
std::vector<Loaded> load_checked(const std::vector<Group>& groups, bool& all_agree);

// Hands the library its flags, and returns the filter. Throws InputError for a flag it refuses.
std::string start_library(const std::string& program, const Settings& settings);

// Leaves repeating and reporting to the library.
void run_natively(const std::vector<Loaded>& groups, const std::optional<std::string>& file);

// Each group starts with its oracle. In each repetition the engines run straight after it, so that
// the two times of a ratio are taken under the same conditions.
std::vector<Result> measure(const std::vector<Loaded>& groups, std::size_t repetitions);

}  // namespace lockstep::detail::bench
