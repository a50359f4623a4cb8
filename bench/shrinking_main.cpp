// Measures shrinking: the challenge's 13 tests, beside RapidCheck, and failures in long cases.

#include <lockstep/gen.hpp>
#include <lockstep/random.hpp>

#include "bench/shrinking_challenge.hpp"
#include "bench/shrinking_rapidcheck.hpp"
#include "lockstep/src/choices/choice_shrinker.hpp"
#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/tape.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>

namespace challenge {
namespace {

namespace detail = lockstep::detail;
namespace gen = lockstep::gen;

constexpr std::uint64_t seeds = 30;

// With a `start`, that is the first case.
Result search_with_lockstep(const Task& task, std::uint64_t seed,
                            const detail::Values& start = {}) {
    detail::Tape tape;
    Result result;
    const auto run = [&](std::uint64_t ordinal) {
        try {
            const detail::CaseScope scope(detail::combine(seed, ordinal), ordinal);
            result.last = task.run();
        } catch (const detail::Rejected&) {
            result.last = {};
        }
        return detail::Replayed{tape.record(), result.last.fails};
    };
    if (!start.empty()) tape.replay(start);
    int valid = 0;
    int rejected = 0;
    for (std::uint64_t ordinal = 0; !result.last.fails; ++ordinal) {
        if (valid == most_cases || rejected == most_rejections) return {};
        ++(run(ordinal).record.valid ? valid : rejected);
    }
    result.evaluations = 1;
    const auto best = detail::shrink_choices(tape.record(), [&](const detail::Values& values) {
        ++result.evaluations;
        tape.replay(values);
        return run(0);
    });
    tape.replay(best.values());
    run(0);
    return result;
}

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

Verdict two_culprits(const List& list) {
    const bool fails = std::ranges::count(list, 999) > 0 && std::ranges::count(list, 1000) > 0;
    return {fails, fmt::format("{} values", list.size())};
}

void print_long_shrink(const Task& task, const detail::Values& start) {
    const auto began = std::chrono::steady_clock::now();
    const Result result = search_with_lockstep(task, 0, start);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("  {:28} to {:>12} in {:4} evaluations, {:.2f} s; peak so far {} MB\n", task.name,
               result.last.shown, result.evaluations, took.count(), usage.ru_maxrss / 1024);
}

void print_long_shrinks() {
    constexpr int length = 20'000;
    detail::Values values;
    lockstep::Random source(1);
    for (int i = 0; i < length; ++i) values.push_back(source.between(0, 998));
    values[length / 3] = 1000;
    values[length - length / 7] = 999;
    detail::Values counted = {length};
    detail::Values flagged;
    for (const detail::Int value : values) {
        counted.push_back(value);
        flagged.insert(flagged.end(), {1, value});
    }
    const auto from_domain = [](std::size_t fewest) {
        const auto lists = gen::vector_of(gen::between(0, 1000), {fewest, length});
        return [lists] { return two_culprits(lockstep::draw(lists)); };
    };
    const auto from_random = [](int fewest) {
        return [fewest] {
            lockstep::Random random(0);
            detail::begin_taped_case(random);
            List list(static_cast<std::size_t>(random.between(fewest, +length)));
            for (int& value : list) value = random.between(0, 1000);
            return two_culprits(list);
        };
    };
    fmt::print("\n{} values, of which two matter\n", length);
    print_long_shrink({"Random, any length", from_random(0)}, counted);
    print_long_shrink({"Random, fixed length", from_random(length)}, counted);
    print_long_shrink({"gen::vector_of, any length", from_domain(0)}, flagged);
    print_long_shrink({"gen::vector_of, fixed length", from_domain(length)}, flagged);
}

}  // namespace
}  // namespace challenge

int main() {
    challenge::print_challenge();
    challenge::print_long_shrinks();
}
