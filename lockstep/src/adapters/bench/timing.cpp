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
#include <ctime>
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
            samples_[run.run_name.function_name].push_back(1e9 /
                                                           run.counters.at("items_per_second"));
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

std::int64_t nanoseconds_on_other_threads() {
    const auto time_of = [](clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return time.tv_sec * 1'000'000'000 + time.tv_nsec;
    };
    return time_of(CLOCK_PROCESS_CPUTIME_ID) - time_of(CLOCK_THREAD_CPUTIME_ID);
}

void register_group(const Loaded& group, bool shows_names) {
    for (const TimedEngine& engine : group.engines) {
        const auto body = [workload = group.cases, id = engine.id](benchmark::State& state) {
            for ([[maybe_unused]] const auto pass : state) workload.play(id);
            state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(workload.items));
        };
        auto* const added =
            benchmark::RegisterBenchmark(group.benchmark_name(engine).c_str(), body);
        // The library adds that to the name, which is kept as it is where it makes no difference.
        if (group.has_threads || !shows_names) added->MeasureProcessCPUTime();
    }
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

std::vector<Loaded> load_checked(const std::vector<Group>& groups, bool& all_agree) {
    std::vector<Loaded> all;
    const Subject* wrong = nullptr;
    for (const Group& group : groups) {
        const std::int64_t before = nanoseconds_on_other_threads();
        // One disagreement is enough for a subject whose other workloads only vary the size.
        Loaded loaded{group, group.subject->workload(group.workload)};
        if (loaded.cases.is_optional && (loaded.cases.items == 0 || group.subject == wrong))
            continue;
        const auto removed = std::erase_if(loaded.engines, [&](const TimedEngine& engine) {
            prepare_engine(group.subject->info(), engine.id);
            const bool is_empty = loaded.cases.items == 0;
            if (engine.id == oracle_id || (!is_empty && loaded.cases.correct(engine.id)))
                return false;
            print_note(
                group.benchmark_name(engine) +
                (is_empty ? " has no case that gives a result" : " differs from the oracle") +
                ", so it is not timed");
            return true;
        });
        loaded.has_threads = nanoseconds_on_other_threads() - before > 100'000;
        all_agree = all_agree && removed == 0;
        if (removed > 0) wrong = group.subject;
        const bool has_rival = !loaded.engines.empty() && loaded.engines.back().id != oracle_id;
        if (loaded.cases.items > 0 && (removed == 0 || has_rival)) all.push_back(std::move(loaded));
    }
    return all;
}

void run_natively(const std::vector<Loaded>& groups, const std::optional<std::string>& file) {
    if (file) require_writable(*file);
    for (const Loaded& group : groups) register_group(group, true);
    benchmark::RunSpecifiedBenchmarks("all");
    benchmark::ClearRegisteredBenchmarks();
    if (file) write_file(*file, read_file(draft_report()));
}

std::vector<Result> measure(const std::vector<Loaded>& groups, std::size_t repetitions) {
    // The library runs benchmarks in the order of their registration.
    std::size_t count = 0;
    for (std::size_t repetition = 0; repetition < repetitions; ++repetition) {
        for (const Loaded& group : groups) {
            register_group(group, false);
            count += group.engines.size();
        }
    }
    Collector collector(count);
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
