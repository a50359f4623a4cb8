// Measures properties beside RapidCheck: shrinking, cases a second, and the time to compile.

#include "bench/properties/with_lockstep.hpp"
#include "bench/properties/with_rapidcheck.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace challenge {
namespace {

constexpr std::uint64_t seeds = 30;
// The libraries take turns, so that noise hits both.
constexpr int turns = 3;

struct Score {
    int found = 0;
    int smallest = 0;
    double evaluations = 0;  // the mean, over the seeds that found it

    void operator+=(const Score& other) {
        found += other.found;
        smallest += other.smallest;
        evaluations += other.evaluations;
    }
    std::string text() const {
        return fmt::format("{:7}{:10}{:13.0f}", found, smallest, evaluations);
    }
};

Score score_of(const Search& search) {
    Score score;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Result result = search(seed);
        score +=
            {result.last.fails, result.last.is_smallest, static_cast<double>(result.evaluations)};
    }
    score.evaluations /= std::max(score.found, 1);
    return score;
}

void print_challenge() {
    fmt::print("{:18}{:>30}{:>30}\n", fmt::format("of {} seeds", seeds), "Lockstep", "RapidCheck");
    fmt::print("{0:18}{1}{1}\n", "", "  found  smallest  evaluations");
    const auto tasks = lockstep_tasks();
    const auto searches = rapidcheck_searches();
    Score our_sum;
    Score their_sum;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const Score ours =
            score_of([&](std::uint64_t seed) { return search_with_lockstep(tasks[i], seed); });
        const Score theirs = score_of(searches.at(i));
        fmt::print("{:18}{}{}\n", tasks[i].name, ours.text(), theirs.text());
        our_sum += ours;
        their_sum += theirs;
    }
    fmt::print("{:18}{}{}\n", "sum", our_sum.text(), their_sum.text());
}

double seconds_for(const std::function<void()>& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

long peak_megabytes(decltype(RUSAGE_SELF) whose) {
    rusage usage{};
    getrusage(whose, &usage);
    return usage.ru_maxrss / 1024;
}

void print_long_shrink(const char* name, const std::function<std::string()>& shrink) {
    std::string report;
    const double seconds = seconds_for([&] { report = shrink(); });
    const std::size_t start = report.find("shrunk from");
    fmt::print("{:24}{:5.2f} s, {}\n", name, seconds,
               report.substr(start, report.find('\n', start) - start));
}

void print_long_shrinks() {
    print_long_shrink("a property", shrink_long_property);
    print_long_shrink("a Game, fixed length", [] { return shrink_long_game(true); });
    print_long_shrink("a Game, drawn length", [] { return shrink_long_game(false); });
    fmt::print("at most {} MB, and {} MB in a worker\n\n", peak_megabytes(RUSAGE_SELF),
               peak_megabytes(RUSAGE_CHILDREN));
}

// Each function does some work, and says how much.
void print_rates(const char* name, const std::function<std::uint64_t()>& ours,
                 const std::function<std::uint64_t()>& theirs) {
    std::array<double, 2> work{};
    std::array<double, 2> seconds{};
    for (int turn = 0; turn < turns; ++turn) {
        seconds[0] += seconds_for([&] { work[0] += static_cast<double>(ours()); });
        seconds[1] += seconds_for([&] { work[1] += static_cast<double>(theirs()); });
    }
    const double our_rate = work[0] / seconds[0];
    const double their_rate = work[1] / seconds[1];
    fmt::print("{:36}{:12.3g}{:12.3g}{:8.2f}\n", name, our_rate, their_rate, our_rate / their_rate);
}

std::uint64_t compile(const std::string& name) {
    std::vector<std::string> words = {LOCKSTEP_CXX,
                                      "-std=c++20",
                                      "-O2",
                                      "-I",
                                      LOCKSTEP_SOURCE,
                                      "-o",
                                      "/dev/null",
                                      "-c",
                                      LOCKSTEP_SOURCE "/bench/properties/compiled/" + name};
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    pid_t compiler = 0;
    int status = 0;
    if (posix_spawn(&compiler, argv[0], nullptr, nullptr, argv.data(), environ) != 0 ||
        waitpid(compiler, &status, 0) < 0 || status != 0) {
        throw std::runtime_error("cannot compile " + name);
    }
    return 1;
}

void print_speeds() {
    fmt::print("\n{:36}{:>12}{:>12}{:>8}\n", "a second", "Lockstep", "RapidCheck", "ratio");
    print_rates(
        "cases of two uint64_t", [] { return lockstep_pairs(4 * timed_cases); }, rapidcheck_pairs);
    print_rates(
        "elements of std::vector<int>", [] { return lockstep_elements(2 * timed_cases); },
        rapidcheck_elements);
    print_rates(
        "files of five properties compiled", [] { return compile("lockstep.cpp"); },
        [] { return compile("rapidcheck.cpp"); });
    fmt::print("\n{:36}{:>12}{:>12}{:>8}\n", "a second", "for_all", "the macro", "ratio");
    print_rates(
        "cases of two uint64_t", [] { return lockstep_pairs_by_call(4 * timed_cases); },
        [] { return lockstep_pairs(4 * timed_cases); });
}

}  // namespace
}  // namespace challenge

int main() {
    challenge::print_long_shrinks();  // first, as the peak of memory never falls
    challenge::print_challenge();
    challenge::print_speeds();
}
