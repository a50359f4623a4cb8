#include "bench/shrinking/shapes.hpp"

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"
#include "lockstep/src/shrink/shrink_driver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <fstream>

// How often shrinking reaches the smallest case of each shape.
//   lockstep-bench-shrinking tuned|aside [NAME]  scores that set; a name shows its misses
//   lockstep-bench-shrinking smallest [NAME]     prints smallest.txt anew

namespace shapes {
namespace {

using namespace detail;

constexpr std::uint64_t seeds = 50;

class Runs {
public:
    explicit Runs(const Shape& shape) : shape_(shape) {}

    Replayed replay(const Values& values) {
        tape_.replay(values);
        return run({});
    }

    // The first failure. Every other seed skips the first cases, which are small.
    Record find(std::uint64_t seed) {
        tape_.forget_values();
        for (std::uint64_t ordinal = seed % 2 == 0 ? 0 : 100; ordinal < 1'000'000; ++ordinal) {
            if (Replayed it = run({0, ordinal, combine(seed, ordinal)}); it.fails) return it.record;
        }
        throw std::runtime_error(std::string(shape_.name) + " never fails");
    }

    Record shrink(Record failing) {
        return shrink_choices(std::move(failing),
                              [&](const Values& values) { return ++count, replay(values); });
    }

    std::uint64_t count = 0;

private:
    Replayed run(const Seeded& origin) {
        const CaseReport report(name_, no_sides_);
        const CaseScope scope(origin);
        bool fails = false;
        try {
            fails = shape_.fails();
        } catch (const Rejection&) {
            fails = false;
        }
        return {tape_.record(), fails};
    }

    Shape shape_;
    std::string name_;
    std::vector<std::string> no_sides_;
    Tape tape_;
};

// Without the names of handles, which nobody sees.
std::string choices_text(const Record& record) {
    std::string text;
    for (const Choice& it : record.choices) text += it.is_step ? "" : fmt::format(" {}", it.value);
    return text;
}

// Whether it got through every case that is simpler than `best`, which it lowers if one fails.
bool enumerate(Runs& runs, Record& best) {
    constexpr int most_runs = 3'000'000;
    Values values;
    for (int left = most_runs; left > 0; --left) {
        const auto [record, fails] = runs.replay(values);
        if (fails && choice_edits::is_simpler(record, best)) best = record;
        values = record.values();
        values.resize(std::min(values.size(), best.choices.size()));
        for (; !values.empty(); values.pop_back()) {
            const Choice& last = record.choices[values.size() - 1];
            if (last.is_step) return false;
            const Int next = rank_of({last.low, last.high}, last.value) + 1;
            if (next > last.high - last.low) continue;
            values.back() = key_at({last.low, last.high}, next);
            break;
        }
        if (values.empty()) return true;
    }
    return false;
}

// The best of many shrinks, from fresh failures and from random edits of the best so far.
void print_smallest(const Shape& shape) {
    Runs runs(shape);
    Record best = runs.find(0);
    const auto offer = [&](const Record& failing) {
        if (Record it = runs.shrink(failing); choice_edits::is_simpler(it, best))
            best = std::move(it);
    };
    for (std::uint64_t seed = 0; seed < 300; ++seed) offer(runs.find(seed));
    Random random(1);
    for (int edits = 0, shrinks = 0; edits < 300'000 && shrinks < 1000; ++edits) {
        Values values = best.values();
        for (int left = random.between(1, 5); left > 0; --left) {
            const std::size_t at = random.below(values.size());
            const Choice& like = best.choices[at];
            values[at] = random.one_in(2) ? values[at] + random.between(-3, 3)
                                          : like.low + random.bits() % (like.high - like.low + 1);
        }
        if (const Replayed it = runs.replay(values); it.fails) ++shrinks, offer(it.record);
    }
    const bool is_sure = enumerate(runs, best);
    fmt::print("{} {}{}\n", shape.name, is_sure ? "enumerated" : "searched", choices_text(best));
}

std::string smallest_of(const Shape& shape) {
    std::ifstream file(LOCKSTEP_SOURCE "/bench/shrinking/smallest.txt");
    std::string choices;
    for (std::string name, how;
         file >> name >> how && std::getline(file, choices) && name != shape.name;) {
    }
    return choices;
}

std::pair<std::uint64_t, std::uint64_t> score(const Shape& shape, bool shows) {
    Runs runs(shape);
    const std::string smallest = smallest_of(shape);
    std::uint64_t reached = 0;
    for (std::uint64_t seed = 1000; seed < 1000 + seeds; ++seed) {
        const std::string result = choices_text(runs.shrink(runs.find(seed)));
        reached += result == smallest ? 1U : 0U;
        if (shows && result != smallest) fmt::print("{} for{}\n", result, smallest);
    }
    fmt::print("{:34}{:4} of {}{:7} runs\n", shape.name, reached, seeds, runs.count / seeds);
    return {reached, runs.count};
}

}  // namespace
}  // namespace shapes

int main(int argc, char** argv) try {
    using namespace shapes;
    const std::string part = argc > 1 ? argv[1] : "aside";
    std::uint64_t reached = 0;
    std::uint64_t runs = 0;
    std::uint64_t shrinks = 0;
    const auto run = [&](const auto& kind, std::string_view set) {
        for (const Shape& shape : kind) {
            if (argc > 2 && argv[2] != std::string_view(shape.name)) continue;
            if (part == "smallest") print_smallest(shape);
            if (part != set) continue;
            const auto own = score(shape, argc > 2);
            reached += own.first;
            runs += own.second;
            shrinks += seeds;
        }
    };
    for (const auto& kind : {of_text(), of_numbers(), of_structures(), of_states()})
        run(kind, "tuned");
    run(put_aside(), "aside");
    if (shrinks > 0)
        fmt::print("{:34}{:4} of {}{:7} runs\n", "all", reached, shrinks, runs / shrinks);
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
