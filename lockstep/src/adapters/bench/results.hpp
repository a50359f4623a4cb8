#pragma once

#include <lockstep/detail/game_info.hpp>

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail::bench {

// One engine on one workload.
struct Result {
    std::string game;
    std::string engine;
    std::string workload;
    double nanoseconds = 0;  // of CPU time for each item
    double ratio = 1;        // how many times as fast as the oracle
    double spread = 0;       // of the ratio, as a fraction of it; for the oracle, of its time

    std::string name() const { return game + '/' + engine + '/' + workload; }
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

// Neither figure is moved by the odd repetition that another process disturbs.
Summary summarise(std::vector<double> samples);

// Three significant digits: "4.21 ns", "312 µs"; "8.25×", "16.3×".
std::string time_text(double nanoseconds);
std::string ratio_text(double ratio);

// The different values of one field, in order of appearance.
std::vector<std::string> distinct(const std::vector<Result>& rows, std::string Result::* field);

}  // namespace lockstep::detail::bench
