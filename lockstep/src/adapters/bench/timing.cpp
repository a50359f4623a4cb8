#include "lockstep/src/adapters/bench/timing.hpp"

#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>

namespace lockstep::detail::bench {
namespace {

// Nanoseconds for each item, one for each repetition, by the benchmark's name.
using Samples = std::map<std::string, std::vector<double>>;

class Collector : public benchmark::BenchmarkReporter {
public:
    explicit Collector(std::size_t expected) : expected_(expected) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            samples_[run.benchmark_name()].push_back(1e9 / run.counters.at("items_per_second"));
            ++done_;
        }
        if (progress_.due()) progress_.show("timing: " + percent_text(done_, expected_));
    }

    const Samples& samples() const { return samples_; }

private:
    std::size_t expected_;
    std::size_t done_ = 0;
    Samples samples_;
    LiveLine progress_;
};

Workload load_checked(const Group& group) {
    Workload workload = group.subject->workload(group.workload);
    if (workload.items == 0) {
        throw std::invalid_argument(fmt::format("{}: the workload {} is empty",
                                                group.subject_name(), group.workload_name()));
    }
    for (const TimedEngine& engine : group.engines) {
        prepare_engine(group.subject->info(), engine.id);
        if (engine.id != oracle_id && !workload.correct(engine.id)) {
            throw WrongAnswer(fmt::format("{} differs from the oracle, so nothing was timed",
                                          group.benchmark_name(engine)));
        }
    }
    return workload;
}

void register_group(const Group& group, const Workload& workload) {
    for (const TimedEngine& engine : group.engines) {
        const auto body = [workload, id = engine.id](benchmark::State& state) {
            for ([[maybe_unused]] const auto pass : state) workload.play(id);
            state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(workload.items));
        };
        benchmark::RegisterBenchmark(group.benchmark_name(engine).c_str(), body);
    }
}

// The library runs benchmarks in the order of their registration. Returns their number.
std::size_t register_groups(const std::vector<Group>& groups, std::size_t repetitions) {
    const std::vector<Workload> workloads = mapped(groups, load_checked);
    std::size_t count = 0;
    for (std::size_t repetition = 0; repetition < repetitions; ++repetition) {
        for (std::size_t i = 0; i < groups.size(); ++i) {
            register_group(groups[i], workloads[i]);
            count += groups[i].engines.size();
        }
    }
    return count;
}

Result result_of(const Group& group, const TimedEngine& engine, const Samples& samples) {
    const std::vector<double>& oracle = samples.at(group.benchmark_name(group.engines.front()));
    const std::vector<double>& own = samples.at(group.benchmark_name(engine));
    std::vector<double> ratios;
    std::ranges::transform(oracle, own, std::back_inserter(ratios), std::divides());
    const Summary time = summarise(own);
    const Summary ratio = summarise(ratios);
    return {.subject = group.subject_name(),
            .engine = engine.name,
            .workload = group.workload_name(),
            .nanoseconds = time.median,
            .ratio = ratio.median,
            .spread = engine.id == oracle_id ? time.spread : ratio.spread};
}

// From 1.8, which also brought this member, the library warns about seconds without their "s".
// Before that it refuses the "s".
template <class State>
constexpr bool wants_unit = requires(State& state) { state.SkipWithMessage(""); };

void fit_time_to_library(std::string& flag) {
    if (!flag.starts_with("--benchmark_min_time=") || flag.ends_with('x')) return;
    if (flag.ends_with('s')) flag.pop_back();
    if (wants_unit<benchmark::State>) flag += 's';
}

// Left to itself, the library answers a bad value by printing its usage and exiting with 0. In 1.6
// nothing can stop that.
void initialize(int* argc, char** argv, auto refuse) {
    if constexpr (requires { benchmark::Initialize(argc, argv, refuse); }) {
        benchmark::Initialize(argc, argv, refuse);
    } else {
        benchmark::Initialize(argc, argv);
    }
}

// The library exits with 1 if it cannot open its file, and says nothing if it cannot write. So it
// writes to this one, which has no name and is copied afterwards.
std::string draft_report() {
    static std::FILE* const draft = std::tmpfile();
    if (draft == nullptr) throw_errno("cannot make a temporary file");
    return fmt::format("/proc/self/fd/{}", fileno(draft));
}

}  // namespace

std::string start_library(const std::string& program, const Settings& settings) {
    // The library keeps a pointer to the program's name.
    static std::vector<std::string> words;
    words = {program};
    if (!settings.native_report) {
        words.insert(words.end(), {"--benchmark_min_time=0.03", "--benchmark_repetitions=1"});
    }
    words.insert(words.end(), settings.library_flags.begin(), settings.library_flags.end());
    if (settings.native_file) words.push_back("--benchmark_out=" + draft_report());
    std::ranges::for_each(words, fit_time_to_library);
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    int argc = static_cast<int>(words.size());
    initialize(&argc, argv.data(), [] { throw InputError("a --benchmark_ flag has a bad value"); });
    if (argc > 1) throw InputError("unknown option " + excerpt(argv[1], 80));
    return benchmark::GetBenchmarkFilter();
}

void run_natively(const std::vector<Group>& groups, const std::optional<std::string>& file) {
    if (file) require_writable(*file);
    register_groups(groups, 1);
    benchmark::RunSpecifiedBenchmarks("all");
    benchmark::ClearRegisteredBenchmarks();
    if (file) write_file(*file, read_file(draft_report()));
}

std::vector<Result> measure(const std::vector<Group>& groups, std::size_t repetitions) {
    Collector collector(register_groups(groups, repetitions));
    benchmark::RunSpecifiedBenchmarks(&collector, "all");
    benchmark::ClearRegisteredBenchmarks();
    std::vector<Result> rows;
    for (const Group& group : groups) {
        for (const TimedEngine& engine : group.engines) {
            rows.push_back(result_of(group, engine, collector.samples()));
        }
    }
    return rows;
}

}  // namespace lockstep::detail::bench
