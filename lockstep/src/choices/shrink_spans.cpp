#include <lockstep/detail/draws.hpp>

#include "lockstep/src/choices/shrink_passes.hpp"

#include <algorithm>

namespace lockstep::detail::choice_edits {
namespace {

// Whether the draws of one could stand in for those of the other.
bool are_same_kind(const Driver& driver, const Span& left, const Span& right) {
    if (left.label != right.label || left.begin == left.end || right.begin == right.end) {
        return false;
    }
    const Choice& one = driver[left.begin];
    const Choice& other = driver[right.begin];
    // A limit that depends on the place, as in a search tree, leaves the other limit alone.
    return one.is_flag == other.is_flag &&
           (are_alike(one, other) || one.high == other.high ||
            (one.low == other.low && left.end - left.begin == right.end - right.begin));
}

// Puts one of the span's nearest descendants of its own kind in its place.
bool promote_into(Driver& driver, std::size_t index) {
    const auto start = driver.best();
    const Span& span = start->spans[index];
    std::size_t covered = span.begin;
    for (std::size_t i = index + 1; i < start->spans.size(); ++i) {
        const Span& inner = start->spans[i];
        if (inner.begin >= span.end) break;
        const bool is_smaller = inner.end - inner.begin < span.end - span.begin;
        if (inner.begin < covered || !is_smaller || !are_same_kind(driver, span, inner)) continue;
        covered = inner.end;
        const Values values = start->values();
        const Values subtree = slice(values, inner.begin, inner.end);
        if (driver.attempt(replaced(values, span.begin, span.end, subtree))) return true;
    }
    return false;
}

// Tries each child in turn as the path's next step.
bool step_down(Driver& driver, std::size_t index) {
    const Span path = driver.spans()[index];
    if (path.begin == path.end || driver[path.begin].value == 0) return false;
    Values values = replaced(driver.values(), path.end, path.end, {0});
    --values[path.begin];
    for (;; ++values[path.end]) {
        const auto start = driver.best();
        const auto record = driver.probe(values);
        if (driver.best() != start) return true;
        const std::vector<Choice>& drawn = record->choices;
        const bool took_step = drawn.size() > path.end && drawn[path.end].value == values[path.end];
        if (!took_step || (drawn.back().is_step && drawn.back().high == 0)) return false;
    }
}

// The innermost span around `position` that ends elsewhere in the other record.
std::optional<std::size_t> resized_span(const Record& was, const Record& is, std::size_t position) {
    for (std::size_t i = std::min(was.spans.size(), is.spans.size()); i-- > 0;) {
        const Span& span = was.spans[i];
        const bool is_around = span.begin <= position && position < span.end;
        if (is_around && is.spans[i].end != span.end) return i;
    }
    return std::nullopt;
}

}  // namespace

bool attempt_realigned(Driver& driver, const Values& values, std::size_t position) {
    const auto start = driver.best();
    const auto record = driver.probe(values);
    if (driver.best() != start) return true;
    const std::size_t next = position + 1;
    if (const auto index = resized_span(*start, *record, position)) {
        const std::size_t was = start->spans[*index].end;
        const std::size_t is = record->spans[*index].end;
        // The span keeps its first draws, or else its last.
        return is < was && (driver.attempt(replaced(values, is, was)) ||
                            driver.attempt(replaced(values, next, next + was - is)));
    }
    const std::size_t drawn = record->choices.size();
    if (drawn == values.size() || drawn <= next || next == values.size()) return false;
    // With no span to say, guess that an operation now takes fewer arguments.
    constexpr std::size_t most_arguments = 3;
    for (std::size_t end = next + 1; end <= next + most_arguments && end < values.size(); ++end) {
        const Choice& wanted = record->choices[next];
        if (are_alike(wanted, start->choices[next])) return false;
        if (are_alike(wanted, start->choices[end]))
            return driver.attempt(replaced(values, next, end));
    }
    return false;
}

// What a filter refused, or a set had already.
void drop_discarded(Driver& driver) {
    std::vector<Span> discarded;
    for (const Span& span : driver.spans()) {
        const bool is_outermost = discarded.empty() || span.begin >= discarded.back().end;
        if (span.discarded && is_outermost) discarded.push_back(span);
    }
    try_halves(0, discarded.size(), [&](std::size_t begin, std::size_t end) {
        Values values = driver.values();
        for (std::size_t i = end; i-- > begin;) {
            values = replaced(std::move(values), discarded[i].begin, discarded[i].end);
        }
        return driver.attempt(values);
    });
}

// A tree that fails because of one subtree.
void promote_descendants(Driver& driver) {
    for (std::size_t i = 0; i < driver.spans().size();) {
        if (!promote_into(driver, i)) ++i;
    }
}

// A subtree that could be a leaf, or an optional value that could be absent.
void prune_branches(Driver& driver) {
    for (std::size_t i = 0; i < driver.spans().size(); ++i) {
        const Span span = driver.spans()[i];
        if (span.is_item || span.begin == span.end) continue;
        if (!driver[span.begin].is_flag || driver[span.begin].is_simplest()) continue;
        // A zero that does not fit is replayed as the simplest value that does.
        const Values zeros(span.end - span.begin);
        attempt_realigned(driver, replaced(driver.values(), span.begin, span.end, zeros),
                          span.begin);
    }
}

// Two values of a kind in the wrong order, or a subtree that could hang from a later place.
void swap_spans(Driver& driver) {
    constexpr std::size_t most_spans = 300;
    if (driver.spans().size() > most_spans) return;
    for (std::size_t i = 0; i < driver.spans().size(); ++i) {
        for (std::size_t j = driver.spans().size(); j-- > i + 1;) {
            if (j >= driver.spans().size()) continue;
            const Span left = driver.spans()[i];
            const Span right = driver.spans()[j];
            if (right.begin < left.end || !are_same_kind(driver, left, right)) continue;
            const Values values = driver.values();
            const Values swapped = replaced(
                replaced(values, right.begin, right.end, slice(values, left.begin, left.end)),
                left.begin, left.end, slice(values, right.begin, right.end));
            if (comes_before(swapped, values)) driver.attempt(swapped);
        }
    }
}

// A value from RapidCheck, which brings its own tree of simpler values.
void descend_foreign_trees(Driver& driver) {
    for (std::size_t i = 0; i < driver.spans().size();) {
        if (driver.spans()[i].label != &label_of<Choice> || !step_down(driver, i)) ++i;
    }
}

}  // namespace lockstep::detail::choice_edits
