// Times `prove` over 2^32 values, beside the loop that one would write by hand.

#include <lockstep/detail/mains.hpp>
#include <lockstep/property.hpp>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

using Word = std::uint32_t;

Word parity_by_folding(Word x) {
    x ^= x >> 16;
    x ^= x >> 8;
    x ^= x >> 4;
    x ^= x >> 2;
    return (x ^ x >> 1) & 1;
}
Word parity_by_product(Word x) {
    x ^= x >> 1;
    x ^= x >> 2;
    return (x & 0x1111'1111) * 0x1111'1111 >> 28 & 1;
}

float round_by_cases(float x) {
    if (!(std::fabs(x) < 0x1p23F)) return x;
    const auto whole = static_cast<float>(static_cast<int>(x));
    return std::copysign(std::fabs(whole) + (std::fabs(x - whole) >= 0.5F ? 1.0F : 0.0F), x);
}
float round_by_nudge(float x) {
    if (!(std::fabs(x) < 0x1p23F)) return x;
    return std::copysign(static_cast<float>(static_cast<int>(std::fabs(x) + 0.49999997F)), x);
}

int mean_by_sum(std::uint16_t a, std::uint16_t b) { return (a + b) / 2; }
int mean_by_bits(std::uint16_t a, std::uint16_t b) { return (a & b) + ((a ^ b) >> 1); }

// The two ways to write it. The second lets the compiler use vectors.
template <class Differs>
[[gnu::noinline]] bool stops_at_first(Differs differs) {
    for (std::uint64_t i = 0; i >> 32 == 0; ++i) {
        if (differs(static_cast<Word>(i))) return false;
    }
    return true;
}

template <class Differs>
[[gnu::noinline]] bool counts_all(Differs differs) {
    Word failures = 0;
    for (Word high = 0; high < 1 << 16; ++high) {
        for (Word low = 0; low < 1 << 16; ++low) failures += differs(high << 16 | low) ? 1U : 0U;
    }
    return failures == 0;
}

bool proves(std::string name, std::string jobs) {
    std::fflush(stdout);
    if (fork() == 0) {
        std::vector<std::string> words = {"bench", "prove", std::move(name), "--jobs",
                                          std::move(jobs)};
        std::vector<char*> arguments(words.size());
        std::ranges::transform(words, arguments.begin(), [](std::string& it) { return it.data(); });
        for (std::FILE* const stream : {stdout, stderr}) {
            if (std::freopen("/dev/null", "w", stream) == nullptr) _exit(1);
        }
        _exit(lockstep::detail::run_commands(static_cast<int>(words.size()), arguments.data(),
                                             lockstep::detail::all_properties()));
    }
    int status = 0;
    return wait(&status) > 0 && status == 0;
}

// The least of a few turns, which alternate so that noise hits each alike.
template <class Differs>
void print_row(const std::string& name, Differs differs) {
    const std::array<std::function<bool()>, 4> ways = {
        [&] { return stops_at_first(differs); }, [&] { return counts_all(differs); },
        [&] { return proves(name, "1"); }, [&] { return proves(name, "2"); }};
    std::array<double, 4> seconds{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (std::size_t turn = 0; turn < 2 * ways.size(); ++turn) {
        const auto started = std::chrono::steady_clock::now();
        if (!ways[turn % ways.size()]()) {
            fmt::print(stderr, "{} does not hold\n", name);
            std::exit(1);
        }
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
        seconds[turn % ways.size()] = std::min(seconds[turn % ways.size()], took.count());
    }
    const auto [stopping, counting, one, two] = seconds;
    fmt::print("{:14}{:10.2f}{:10.2f}{:10.2f}{:10.2f}{:12.2f}{:12.2f}\n", name, stopping, counting,
               one, two, one / std::min(stopping, counting), one / two);
}

}  // namespace

LOCKSTEP_AGREE(Word, Parity, parity_by_folding, parity_by_product);
LOCKSTEP_AGREE(Float, Round, round_by_cases, round_by_nudge);
LOCKSTEP_AGREE(Halves, Mean, mean_by_sum, mean_by_bits);

int main() {
    fmt::print("{:14}{:>10}{:>10}{:>10}{:>10}{:>12}{:>12}\n", "seconds", "stopping", "counting",
               "1 job", "2 jobs", "to a loop", "speed-up");
    print_row("Word.Parity", [](Word x) { return parity_by_folding(x) != parity_by_product(x); });
    print_row("Float.Round", [](Word bits) {
        const auto x = std::bit_cast<float>(bits);
        return std::bit_cast<Word>(round_by_cases(x)) != std::bit_cast<Word>(round_by_nudge(x));
    });
    print_row("Halves.Mean", [](Word x) {
        const auto a = static_cast<std::uint16_t>(x >> 16);
        const auto b = static_cast<std::uint16_t>(x);
        return mean_by_sum(a, b) != mean_by_bits(a, b);
    });
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    fmt::print("at most {} MB in a process\n", usage.ru_maxrss / 1024);
}
