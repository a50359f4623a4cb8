#pragma once

#include <lockstep/detail/subject_info.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail::bench {

// One engine on one workload.
struct Result {
    std::string subject;
    std::string engine;
    std::string workload;
    double nanoseconds = 0;  // of CPU time for each item
    double ratio = 1;        // how many times as fast as the oracle
    double spread = 0;       // of the ratio, as a fraction of it; for the oracle, of its time

    std::string name() const { return subject + '/' + engine + '/' + workload; }
    bool is_oracle() const { return engine == oracle_name; }
    // N, if the workload is `size:N`.
    std::optional<int> size() const;
};

struct Results {
    std::string cpu;
    std::vector<std::string> back_ends;  // "bitboard is bitboard-avx2"
    std::size_t repetitions = 0;
    std::vector<Result> rows;  // workload by workload, the oracle first
};

struct Summary {
    double median;
    double spread;  // half the interquartile range, as a fraction of the median
};

// One engine's ratios on the workloads `size:N` of one subject, by rising N.
struct SizeRatios {
    std::string subject;
    std::string engine;
    std::vector<std::pair<int, double>> ratios{};

    // The size from which it wins at every one that was timed.
    std::optional<int> wins_from() const;
    // "Sort.Small: fast wins from size 32 on"
    std::string text() const;
};

// Those that have several sizes.
std::vector<SizeRatios> size_ratios(const Results& results);

// Neither figure is moved by the odd repetition that another process disturbs.
Summary summarise(std::vector<double> samples);

// Three significant digits: "4.21 ns", "312 µs"; "8.25×", "16.3×".
std::string time_text(double nanoseconds);
std::string ratio_text(double ratio);

// The different values of one field, in order of appearance.
std::vector<std::string> distinct(const std::vector<Result>& rows, std::string Result::* field);

// "AMD EPYC; bitboard is bitboard-avx2; median of 7 interleaved repetitions"
std::string conditions_text(const Results& results);
// A row for each workload, and a column for each engine.
std::string results_table(const Results& results);
// Bars for the ratios, then time and ratio against N for each subject with `size:N` workloads.
std::string chart_svg(const Results& results);

std::string results_json(const Results& results);
// Throws InputError for a file that results_json() did not write.
Results load_results(const std::string& path);

// Two runs are compared by their ratios to the oracle, which depend far less than times do on the
// machine and on what else it is doing.
struct Change {
    Result saved;
    Result now;

    // The change, as a fraction, that the two runs' spreads could explain.
    double noise() const;
    bool slower() const { return saved.ratio > now.ratio * (1 + noise()); }
    bool faster() const { return now.ratio > saved.ratio * (1 + noise()); }
};

// One for each engine and workload that both runs have.
std::vector<Change> changes_between(const Results& saved, const Results& now);

std::string changes_table(const std::vector<Change>& changes);

}  // namespace lockstep::detail::bench
