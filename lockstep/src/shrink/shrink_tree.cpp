#include <lockstep/detail/hash.hpp>
#include <lockstep/detail/shrink_tree.hpp>

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"
#include "lockstep/src/shrink/shrink_driver.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace lockstep::detail {
namespace {

bool draw_unless_rejected(std::uint64_t seed, std::uint64_t ordinal,
                          const std::function<void()>& draw) {
    try {
        const CaseScope scope(Seeded{0, ordinal, seed});
        draw();
        return true;
    } catch (const Rejection&) {
        return false;
    }
}

bool draw_root(const ShrinkNode& node, const std::function<void()>& draw) {
    for (std::uint64_t tries = 0; tries < 100; ++tries) {
        if (draw_unless_rejected(mix(node.seed + tries), node.ordinal + tries, draw)) return true;
    }
    return false;
}

Record record_of(Tape& recorder, const Values& values, const std::function<void()>& draw) {
    recorder.replay(values);
    try {
        draw_unless_rejected(0, 0, draw);
    } catch (...) {
        recorder.reject();  // a domain that throws gives no value to try
    }
    return recorder.record();
}

}  // namespace

bool draw_at(const ShrinkNode& node, const std::function<void()>& draw) {
    if (node.verdicts.empty()) return draw_root(node, draw);
    Tape recorder;
    recorder.replay(node.choices);
    return draw_unless_rejected(0, 0, draw);
}

// The shrinker is run from its start, and is given the node's verdicts again. What it then asks
// about, while it is told that nothing fails, is the node's children.
std::vector<ShrinkNode> children_of(const ShrinkNode& node, std::size_t skipped,
                                    const std::function<void()>& draw) {
    // Each call repeats the way here, so it takes many children, and a long way is forgotten.
    const std::size_t wanted = std::clamp<std::size_t>(3 * skipped, 16, 1024);
    const bool forgets = std::ranges::count(node.verdicts, true) >= 32;
    const std::vector<bool> known = forgets ? std::vector<bool>() : node.verdicts;
    Tape recorder;
    if (node.verdicts.empty() && !draw_root(node, draw)) return {};
    Record best = node.verdicts.empty()
                      ? recorder.record()
                      : record_of(recorder, forgets ? node.choices : node.start, draw);
    const Values start = best.values();
    std::vector<bool> verdicts;
    std::vector<ShrinkNode> children;
    shrink_choices(best, [&](const Values& values) -> std::optional<Replayed> {
        if (children.size() == wanted) return std::nullopt;
        Record record = record_of(recorder, values, draw);
        // The library keeps any child that fails, so each must be a step forward.
        if (!record.valid || !choice_edits::is_simpler(record, best))
            return Replayed{std::move(record), false};
        const std::size_t asked = verdicts.size();
        if (asked >= known.size() + skipped) {
            children.push_back({node.seed, node.ordinal, start, verdicts, record.values()});
            children.back().verdicts.push_back(true);
        }
        const bool fails = asked < known.size() && known[asked];
        verdicts.push_back(fails);
        if (fails) best = record;
        return Replayed{std::move(record), fails};
    });
    return children;
}

}  // namespace lockstep::detail
