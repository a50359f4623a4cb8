#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/shrink/drawn_lists.hpp"
#include "lockstep/src/shrink/shrink_passes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace lockstep::detail::choice_edits {
namespace {

// Above this many items, an edit that is tried on each, or on each pair, would use up the budget.
constexpr std::size_t most_items_one_by_one = 200;
constexpr std::size_t most_items_in_pairs = 16;

bool are_all_equal(const Driver& driver, const DrawnList& list, std::size_t begin,
                   std::size_t end) {
    const std::size_t first = list.cuts[begin].position;
    const std::size_t width = list.cuts[begin + 1].position - first;
    const std::size_t last = list.cuts[end].position;
    if (last - first != width * (end - begin) || last > driver.size()) return false;
    for (std::size_t i = first + width; i < last; ++i) {
        if (driver[i].value != driver[i - width].value) return false;
    }
    return true;
}

void delete_halves(Driver& driver, const DrawnList& list, std::size_t patience) {
    Int spare = list.spare;
    const auto deletes = [&](std::size_t begin, std::size_t end) {
        const Int count = list.items(begin, end);
        const bool works =
            count <= spare && driver.attempt(list.without(driver.values(), begin, end));
        if (works) spare -= count;
        return works;
    };
    const auto is_done = [&](std::size_t begin, std::size_t end) {
        if (spare == 0 || deletes(begin, end)) return true;
        if (end - begin == 1 || !are_all_equal(driver, list, begin, end)) return false;
        // It only matters how many go.
        std::size_t kept = end;
        largest_amount(end - begin - 1, [&](Int count) {
            const std::size_t cut = end - static_cast<std::size_t>(count);
            if (!deletes(cut, kept)) return false;
            kept = cut;
            return true;
        });
        return true;
    };
    try_halves(0, list.parts(), is_done, patience);
}

// Deletes the item, and lowers the numbers of one range that point past it.
bool delete_renumbering(Driver& driver, const DrawnList& list, std::size_t item) {
    const auto start = driver.best();
    const auto points_past = [&](std::size_t i) {
        const Choice& choice = start->choices[i];
        const Int index = choice.value - choice.simplest();
        return can_lower(choice) && i != list.length && index >= item && index <= list.parts();
    };
    std::set<Int> tried;
    for (std::size_t i = 0; i < start->choices.size(); ++i) {
        const Choice& kind = start->choices[i];
        if (!points_past(i) || !tried.insert(kind.high).second) continue;
        // Where each item points to an earlier one, the limits differ. So the first try takes all.
        for (const bool takes_all : {true, false}) {
            Values values = start->values();
            for (std::size_t j = i; j < values.size(); ++j) {
                if (points_past(j) && (takes_all || are_alike(kind, start->choices[j])))
                    --values[j];
            }
            if (driver.attempt(list.without(std::move(values), item, item + 1))) return true;
        }
    }
    return false;
}

}  // namespace

// A long list, of which few items matter.
void delete_items(Driver& driver) {
    for_each_list(driver,
                  [&](const DrawnList& list) { delete_halves(driver, list, short_patience); });
}

// A long list, of which most items matter.
void delete_each_item(Driver& driver) {
    for_each_list(driver, [&](const DrawnList& list) { delete_halves(driver, list, SIZE_MAX); });
}

// A list whose order does not matter, so that every start gives the same answer.
void sort_items(Driver& driver) {
    for_each_list(driver, [&](const DrawnList& list) {
        const Values values = driver.values();
        std::vector<Values> items;
        items.reserve(list.parts());
        for (std::size_t i = 0; i < list.parts(); ++i) {
            items.push_back(slice(values, list.cuts[i].position, list.cuts[i + 1].position));
        }
        std::ranges::sort(items, comes_before);
        Values sorted;
        for (const Values& item : items) sorted.insert(sorted.end(), item.begin(), item.end());
        driver.attempt(
            replaced(values, list.cuts.front().position, list.cuts.back().position, sorted));
    });
}

// Numbers that are indices into the list, and so must follow the items that move up.
void delete_and_renumber(Driver& driver) {
    for_each_list(driver, [&](const DrawnList& list) {
        if (list.parts() > most_items_one_by_one) return;
        Int spare = list.spare;
        for (std::size_t i = list.parts(); i-- > 0 && spare > 0;) {
            if (delete_renumbering(driver, list, i)) --spare;
        }
    });
}

// Two items that cancel, such as a push and its pop.
void delete_item_pairs(Driver& driver) {
    for_each_list(driver, [&](const DrawnList& list) {
        if (list.spare < 2 || list.parts() > most_items_one_by_one) return;
        const std::size_t reach = list.parts() > most_items_in_pairs ? 2 : list.parts();
        for (std::size_t gap = 1; gap <= reach; ++gap) {
            for (std::size_t i = 0, j = gap; j < list.parts(); ++i, ++j) {
                const Values values = list.without(driver.values(), j, j + 1);
                if (driver.attempt(list.without(values, i, i + 1))) return;
            }
        }
    });
}

// A call whose handle is not needed, as another would do in its place.
void merge_handles(Driver& driver) {
    const auto start = driver.best();
    Positions uses;
    std::map<Int, const Span*> makers;
    std::set<Int> names;
    for (const Span& span : start->spans) {
        if (span.label == label_number(&label_of<HandleName>)) {
            uses.push_back(span.begin);
            names.insert(driver[span.begin].value);
        } else if (span.is_item && span.end > span.begin + 2 &&
                   driver[span.begin + 2].high == last_call_name) {
            makers[driver[span.begin + 2].value] = &span;
        }
    }
    if (names.size() > most_items_in_pairs) return;
    for (const Int name : names) {
        const auto maker = makers.find(name & last_call_name);
        for (const Int other : names) {
            Values values = start->values();
            for (const std::size_t at : uses) values[at] = values[at] == name ? other : values[at];
            if (maker != makers.end())
                values = replaced(values, maker->second->begin, maker->second->end);
            if (name != other && driver.attempt(values)) return;
        }
    }
}

// An item whose work comes before a fault, which has to come sooner without it.
void delete_before_fault(Driver& driver) {
    constexpr std::size_t most_neighbours = 4;
    constexpr std::size_t most_calls = 3;
    for (bool goes_on = true; std::exchange(goes_on, false);) {
        const auto start = driver.best();
        Positions calls;  // up to the first that fails
        for (const Span& span : start->spans) {
            if (span.label != label_number(&label_of<Fault>) ||
                (!calls.empty() && driver[calls.back()].value != 0))
                continue;
            calls.push_back(span.begin);
        }
        if (calls.empty() || driver[calls.back()].value == 0) return;
        for (const DrawnList& list : marked_lists(driver)) {
            if (list.parts() > most_items_one_by_one || list.cuts.back().position > calls[0])
                continue;
            for (std::size_t i = 0; i < list.parts() * most_neighbours && !goes_on; ++i) {
                const std::size_t first = i / most_neighbours;
                const std::size_t end = first + 1 + i % most_neighbours;
                Values values = start->values();
                for (std::size_t less = 1;
                     less <= most_calls && less < calls.size() && end <= list.parts() && !goes_on;
                     ++less) {
                    const std::size_t at = calls[calls.size() - 1 - less];
                    values = replaced(values, at, at + 1);
                    goes_on = driver.attempt(list.without(values, first, end));
                }
            }
        }
    }
}

// The turn of a loop that nothing marks, or the end of one inner list and the start of the next.
void delete_neighbours(Driver& driver) {
    constexpr std::size_t widest = 8;
    for (std::size_t i = 0; i < driver.size(); ++i) {
        for (std::size_t width = 1; width <= widest && i + width < driver.size(); ++width) {
            // What moves up must suit the draw that it lands on.
            if (!are_alike(driver[i], driver[i + width]) || driver[i].is_step) continue;
            // Within a stretch that repeats, every place gives the same case.
            if (driver[i].value == driver[i + width].value) continue;
            const Values values = driver.values();
            const auto most = static_cast<Int>((values.size() - i) / width);
            const Int deleted = largest_amount(most, [&](Int times) {
                const std::size_t size = driver.size();
                const std::size_t end = i + width * static_cast<std::size_t>(times);
                return driver.attempt(replaced(values, i, end)) && driver.size() < size;
            });
            if (deleted > 0) width = 0;
        }
    }
}

}  // namespace lockstep::detail::choice_edits
