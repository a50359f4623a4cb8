#include "tests/toy/toy.hpp"

#include <lockstep/game.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <thread>

namespace {

using Digits = std::vector<int>;

const std::string markup = "<script>document.title='changed'</script>\x1b[31m";

bool fault(std::string_view name) {
    static const char* const chosen = std::getenv("TOY_FAULT");
    return chosen != nullptr && chosen == name;
}

struct Rules {
    using Case = Digits;
    using Answer = int;

    static Case parse(lockstep::Reader& reader) {
        Digits digits;
        while (!reader.at_end()) digits.push_back(reader.number("a digit", 0, 9));
        return digits;
    }

    static std::string print(const Case& digits) {
        std::string text;
        for (const int digit : digits) {
            if (digit != 7 || !fault("print")) text += std::to_string(digit) + '\n';
        }
        return text;
    }

    static int size(const Case& digits) { return static_cast<int>(digits.size()); }
};

bool has_sevens(const Digits& digits) { return std::ranges::count(digits, 7) >= 2; }

int oracle(const Digits& digits) {
    if (has_sevens(digits) && fault("oracle-crash")) std::abort();
    if (has_sevens(digits) && fault("oracle-wrong")) return -1;
    return std::accumulate(digits.begin(), digits.end(), 0);
}

// True only for the first caller in the working folder, in whatever process.
bool first_time() { return std::filesystem::create_directory("failed-once"); }

int eat_memory() {
    std::vector<std::string> hoard;
    while (hoard.size() < 4096) hoard.emplace_back(1 << 20, 'x');
    return hoard.back().back();
}

int read_past_the_end(const Digits& digits) {
    const Digits exact(digits.begin(), digits.end());
    return *std::to_address(exact.end());
}

int misbehave(const Digits& digits) {
    if (fault("wrong") || (fault("flaky") && first_time())) return 1;
    if (fault("flaky-then-hang") && first_time()) return 1;
    if (fault("slow")) std::this_thread::sleep_for(std::chrono::milliseconds(600));
    if (fault("long-only")) return digits.size() > 2 ? 1 : 0;
    if (fault("flaky-crash") && first_time()) std::abort();
    if (fault("throw")) throw std::runtime_error(markup);
    if (fault("exit")) std::exit(0);
    if (fault("memory")) return eat_memory();
    if (fault("overflow")) return read_past_the_end(digits);
    while (fault("hang") || fault("flaky-then-hang"))
        std::this_thread::sleep_for(std::chrono::seconds(1));
    return 0;
}

int engine(const Digits& digits) {
    int sum = has_sevens(digits) ? misbehave(digits) : 0;
    for (const int digit : digits) sum += digit;
    return sum;
}

Digits generate(lockstep::Random& random) {
    Digits digits(random.below(fault("other-generator") ? 8 : 12));
    for (int& digit : digits) digit = random.between(0, 9);
    if (has_sevens(digits) && fault("generator-crash")) std::abort();
    return digits;
}

lockstep::Candidates<Digits> shrink(const Digits& digits) {
    if (fault("shrinker")) return lockstep::shrink::among<Digits>({digits});
    // Lets a test act in the middle of shrinking.
    while (std::filesystem::exists("hold-shrinking")) {
        std::ofstream("shrinking").flush();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return lockstep::shrink::remove_chunks(digits);
}

}  // namespace

lockstep::AnyGame toy_game() {
    lockstep::Game<Rules> game("toy", oracle);
    game.engine("loop", engine)
        .generator("digits", generate)
        .shrinker(shrink)
        .invariant("never-negative",
                   [](const lockstep::Step<Rules>& step) -> lockstep::Reason {
                       if (step.after >= 0) return {};
                       return "the sum is negative";
                   })
        .features({"empty", "unreachable " + markup},
                  [](const lockstep::Run<Rules>& run, std::span<std::uint64_t> counts) {
                      counts[0] += run.input.empty() ? 1U : 0U;
                  })
        .mutant("off-by-one", "adds one, unless it is told to survive",
                [](const Digits& digits) { return oracle(digits) + (fault("survivor") ? 0 : 1); });
    return game;
}
