// For tests/cli/test_bench.py: a benchmark of one's own, with an engine that is wrong only on the
// last case of one workload.

#include <lockstep/bench.hpp>
#include <lockstep/game.hpp>

#include <string>
#include <vector>

namespace {

struct Doubling {
    using Case = int;
    using Answer = int;

    static Case parse(lockstep::Reader& reader) { return reader.number("a number", 0, 99); }
    static std::string print(const Case& input) { return std::to_string(input) + '\n'; }
};

}  // namespace

int main(int argc, char** argv) {
    lockstep::Game<Doubling> game("doubling", [](const int& number) { return number + number; });
    game.engine("shift", [](const int& number) { return number << 1; })
        .engine("six-bits", [](const int& number) { return (number << 1) & 63; })
        .generator("any", [](lockstep::Random& random) { return random.between(0, 99); })
        .workload("small", [] { return std::vector{1, 2, 31}; })
        .workload("large", [] { return std::vector{1, 2, 32}; });
    return lockstep::run_benchmarks(argc, argv, {game});
}
