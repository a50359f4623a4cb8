#include "tests/toy/toy.hpp"

#include <lockstep/game.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <thread>

namespace toy {

// It keeps nothing on the heap, where the fault "overrun" could erase itself.
bool fault(std::string_view name) {
    static const char* const list = std::getenv("TOY_FAULT");
    for (std::string_view rest = list == nullptr ? "" : list; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        if (word == name) return true;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return false;
}

bool has_sevens(const Digits& digits) { return std::ranges::count(digits, 7) >= 2; }

void break_if_told(const std::string& part) {
    if (fault(part + "-crash")) std::abort();
    if (fault(part + "-throw")) throw std::runtime_error(markup);
    if (fault(part + "-exit")) std::exit(0);
    if (!fault(part + "-hang")) return;
    std::ofstream("hangs", std::ios::app) << part << '\n';
    for (;;) pause();
}

namespace {

struct Rules {
    using Case = Digits;
    using Answer = int;

    static Case parse(lockstep::Reader& reader) {
        break_if_told("parser");
        Digits digits;
        while (!reader.at_end()) digits.push_back(reader.number("a digit", 0, 9));
        if (digits.size() < 2) break_if_told("short-parser");
        return digits;
    }

    static std::string print(const Case& digits) {
        if (memory_is_full) throw std::bad_alloc();
        if (has_sevens(digits)) break_if_told("printer");
        std::string text;
        for (const int digit : digits) {
            if (digit != 7 || !fault("print")) text += std::to_string(digit) + '\n';
        }
        return text;
    }

    static int size(const Case& digits) { return static_cast<int>(digits.size()); }
};

int oracle(const Digits& digits) {
    static int calls = 0;
    if (fault("tired-oracle") && ++calls > 500) return 1000;
    if (has_sevens(digits)) break_if_told("oracle");
    if (has_sevens(digits) && fault("oracle-wrong")) return -1;
    return std::accumulate(digits.begin(), digits.end(), 0);
}

int off_by_one(const Digits& digits) {
    const bool survives = fault("survivor") || (fault("picky-mutant") && !has_sevens(digits));
    return oracle(digits) + (survives ? 0 : 1);
}

Digits generate(lockstep::Random& random, std::uint64_t ordinal) {
    if (fault("constant") || (fault("sevens-first") && ordinal != 2)) return {1};
    if (fault("sevens-first")) return {7, 7};
    if (fault("generator-leak")) leak(20'000);
    if (fault("wide-range")) random.between(0, UINT32_MAX);
    Digits digits(random.below(fault("other-generator") ? 8 : 12));
    for (int& digit : digits) digit = random.between(0, fault("no-sevens") ? 6 : 9);
    if (has_sevens(digits)) break_if_told("generator");
    return digits;
}

// It comes first, and offers nothing unless it is told to.
lockstep::Candidates<Digits> bad_shrinker(const Digits& digits) {
    break_if_told("shrinker");
    Digits offered = digits;
    if (fault("shrinker-larger")) offered.push_back(1);
    if (fault("shrinker-unparsable")) offered = {7, 7, 10};
    if (offered == digits && !fault("shrinker-same")) return {};
    return lockstep::shrink::among<Digits>({offered});
}

lockstep::Candidates<Digits> shrink(const Digits& digits) {
    // Lets a test act in the middle of shrinking.
    while (std::filesystem::exists("hold-shrinking")) {
        std::ofstream("shrinking").flush();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (fault("slow-shrinker")) std::this_thread::sleep_for(std::chrono::milliseconds(250));
    return lockstep::shrink::remove_chunks(digits);
}

lockstep::Reason never_negative(const lockstep::Step<Rules>& step) {
    if (has_sevens(step.input)) break_if_told("invariant");
    if (step.after % 7 == 1 && step.input == Digits{7, 7}) break_if_told("picky-invariant");
    if (step.after >= 0) return {};
    return "the sum is negative";
}

}  // namespace
}  // namespace toy

lockstep::AnyGame toy_game() {
    using namespace toy;
    if (fault("early-thread")) std::thread(pause).detach();
    lockstep::Game<Rules> game("toy", oracle);
    if (fault("two-engines")) game.engine("innocent", oracle);
    game.engine("loop", engine, {.prepare = prepare_engine})
        .generator("digits", generate)
        .shrinker(bad_shrinker)
        .shrinker(toy::shrink)
        .invariant("never-negative", never_negative)
        .features({"empty", "unreachable " + markup},
                  [](const lockstep::Run<Rules>& run, std::span<std::uint64_t> counts) {
                      counts[0] += run.input.empty() ? 1U : 0U;
                  })
        .mutant("off-by-one", "adds one, unless it is told to survive", off_by_one);
    if (fault("regression")) game.regression("1 2").regression("7 3 7");
    return game;
}
