#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/shrink/drawn_lists.hpp"
#include "lockstep/src/shrink/shrink_passes.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

// Edits that make a case pass unless something else makes up for them.

namespace lockstep::detail::choice_edits {
namespace {

// Above this many, an edit that is tried on each item, or on each pair, would use up the budget.
constexpr std::size_t most_items_one_by_one = 200;
constexpr std::size_t most_items_to_repair = 24;
constexpr std::size_t most_candidates = 6;

bool is_number(const Choice& it) { return !it.is_flag && !it.is_step && it.low < it.high; }

// What might make up for an edit elsewhere: any value if there are `few`, or else the far end.
Values other_values(const Choice& it, Int few) {
    if (it.high - it.low >= few) return {it.value < 0 || it.high <= 0 ? it.low : it.high};
    Values values;
    for (Int value = it.high; value >= it.low; --value) values.push_back(value);
    return values;
}

// One item's deletion, and the ways to make up for it. Each edits the values as they were before.
class Deletion {
public:
    Deletion(Driver& driver, const DrawnList& list, std::size_t item)
        : driver_(driver),
          list_(list),
          item_(item),
          begin_(list.cuts[item].position),
          end_(list.cuts[item + 1].position) {}

    bool works() {
        const auto record = driver_.probe(list_.without(values_, item_, item_ + 1));
        if (driver_.best() != start_ || renumber(*record)) return true;
        return move_fault() ||
               (list_.parts() <= most_items_to_repair && (merge() || add_elsewhere()));
    }

private:
    bool attempt(Values values) {
        return driver_.attempt(list_.without(std::move(values), item_, item_ + 1));
    }
    bool is_outside(std::size_t at) const {
        return (at < begin_ || at >= end_) && at != list_.length;
    }

    // Indices have to follow what moves up. Most show by a limit that has fallen.
    bool renumber(const Record& after) {
        Positions indices;
        std::set<Int> firsts;
        for (std::size_t at = 0; at < was_.size(); ++at) {
            const std::size_t now = at < end_ ? at : at - (end_ - begin_);
            if (!is_outside(at) || now >= after.choices.size() || !can_lower(was_[at]) ||
                after.choices[now].high != was_[at].high - 1)
                continue;
            indices.push_back(at);
            firsts.insert(was_[at].value);
        }
        for (std::size_t at = 0; firsts.empty() && at < was_.size(); ++at) {
            if (is_outside(at) && can_lower(was_[at]) && was_[at].value > 0 &&
                was_[at].value <= list_.parts())
                indices.push_back(at);
        }
        if (firsts.empty()) firsts = {item_};
        return std::ranges::any_of(firsts, [&, tries = std::size_t{0}](Int first) mutable {
            Values values = values_;
            for (const std::size_t at : indices) values[at] -= values[at] >= first ? 1 : 0;
            return ++tries <= most_candidates && attempt(values);
        });
    }

    // Whatever used the item's handle, or its node, uses another.
    bool merge() {
        std::set<std::pair<bool, Int>> own;
        std::set<std::pair<bool, Int>> others;
        for (std::size_t at = 0; at < was_.size(); ++at) {
            const Choice& it = was_[at];
            if (it.is_flag || it.is_switch) continue;
            if (!is_outside(at) && at != list_.length) own.emplace(it.is_step, it.value);
            if (!is_outside(at) || (it.is_step && it.high != last_call_name))
                others.emplace(it.is_step, it.value);
        }
        if (own.size() > most_candidates) return false;
        for (const auto& [is_name, gone] : own) {
            for (const auto& [is_other_name, other] : others) {
                Values values = values_;
                for (std::size_t at = 0; at < was_.size() && is_name == is_other_name; ++at) {
                    const bool is_use = is_outside(at) && !was_[at].is_flag &&
                                        was_[at].is_step == is_name &&
                                        (is_name || is_like_own(was_[at]));
                    if (is_use && values[at] == gone) values[at] = other;
                }
                if (attempt(values)) return true;
            }
        }
        return false;
    }

    bool is_like_own(const Choice& it) const {
        return std::ranges::count_if(own_, [&](auto& own) { return are_alike(own, it); }) > 1;
    }

    // Without the item's work, the fault has to come sooner.
    bool move_fault() {
        const auto is_fault = [&](const Span& it) {
            return it.label == label_number(&label_of<Fault>) && was_[it.begin].value != 0;
        };
        const auto fault = std::ranges::find_if(start_->spans, is_fault);
        for (std::size_t less = 1;
             fault != start_->spans.end() && less <= most_candidates && fault->begin >= end_ + less;
             ++less) {
            if (attempt(replaced(values_, fault->begin - less, fault->begin))) return true;
        }
        return false;
    }

    // The item's amount, or as much as there is room for, goes to another number.
    bool add_elsewhere() {
        Positions partners;
        for (std::size_t at = 0; at < was_.size(); ++at) {
            const bool repeats = !partners.empty() && are_alike(was_[partners.back()], was_[at]) &&
                                 was_[partners.back()].value == was_[at].value;
            if (!is_outside(at) || !is_number(was_[at]) ||
                (was_[at].is_character && was_[at].is_wide()))
                continue;
            if (repeats) partners.pop_back();
            partners.push_back(at);
        }
        const auto distance = [&](std::size_t at) {
            return std::pair(!was_[at].is_wide(), at < begin_ ? begin_ - at : at - end_);
        };
        std::ranges::stable_sort(partners, {}, distance);
        partners.resize(std::min(partners.size(), most_candidates));
        for (const std::size_t at : partners) {
            const auto like =
                std::ranges::find_if(own_, [&](auto& it) { return are_alike(it, was_[at]); });
            const Int amount = like == own_.end() ? 1 : like->value;
            Values others = other_values(was_[at], most_candidates);
            others.push_back(was_[at].value + amount);
            for (const Int value : others) {
                if (was_[at].allows(value) && attempt(replaced(values_, at, at + 1, {value})))
                    return true;
            }
        }
        return false;
    }

    Driver& driver_;
    const DrawnList& list_;
    std::size_t item_;
    std::size_t begin_;
    std::size_t end_;
    std::shared_ptr<const Record> start_ = driver_.best();
    const std::vector<Choice>& was_ = start_->choices;
    std::span<const Choice> own_ = std::span(was_).subspan(begin_, end_ - begin_);
    Values values_ = start_->values();
};

// Takes from the first number what it adds to the second.
bool move_amount(Driver& driver, std::size_t from, std::size_t to) {
    const auto start = driver.best();
    const Choice& source = start->choices[from];
    const Choice& target = start->choices[to];
    const Int sign = source.value > source.simplest() ? 1 : -1;
    const auto works = [&](Int amount) {
        Values values = start->values();
        values[from] -= sign * amount;
        values[to] += sign * amount;
        // As an overflowing sum would.
        if (!target.allows(values[to])) values[to] -= sign * (target.high - target.low + 1);
        return driver.attempt(values);
    };
    const Int room = sign > 0 ? target.high - target.value : target.value - target.low;
    const Int most = std::min(room, distance_of(source));
    return works(distance_of(source)) ||
           (most > 0 && (works(most) || largest_amount(most, works) > 0));
}

// Keeps a difference, a sum, a ratio or a product.
void trade(Driver& driver, std::size_t from, std::size_t to) {
    const Choice first = driver[from];
    const Choice second = driver[to];
    const auto works = [&](Int lower, Int other) {
        return second.allows(other) && other != second.value &&
               driver.attempt(replaced(driver.with(from, lower), to, to + 1, {other}));
    };
    const Int offset = first.value - first.simplest();
    const auto size = [](Int it) { return static_cast<std::uint64_t>(std::max(it, -it)); };
    const Int unit = std::gcd(size(first.value), size(second.value));
    if (works(first.simplest(), second.value - offset) ||
        works(first.simplest(), second.value + offset) ||
        (unit > 1 && works(first.value - first.value / unit, second.value - second.value / unit)))
        return;
    const auto makes_up = [&](Int other) {
        return works(first.value - (offset > 0 ? 1 : -1), other);
    };
    if (std::ranges::any_of(other_values(second, to == from + 1 ? 64 : 0), makes_up) &&
        from < driver.size())
        lower_number(driver, from);
}

}  // namespace

// An item that others refer to, or whose part in the failure another could take.
void delete_and_repair(Driver& driver) {
    for_each_list(driver, [&](const DrawnList& list) {
        Int spare = list.spare;
        for (std::size_t i = list.parts();
             i-- > 0 && spare > 0 && list.parts() <= most_items_one_by_one;) {
            const std::size_t size = driver.size();
            if (list.cuts[i + 1].position > size || !Deletion(driver, list, i).works()) continue;
            if (size - driver.size() != list.cuts[i + 1].position - list.cuts[i].position) return;
            --spare;
        }
    });
}

// A number that can go down only if a later one gets less simple.
void lower_and_repair(Driver& driver) {
    for_each_pair(driver, [&](std::size_t i, std::size_t j) {
        if (!are_alike(driver[i], driver[j]) || !move_amount(driver, i, j)) trade(driver, i, j);
    });
}

}  // namespace lockstep::detail::choice_edits
