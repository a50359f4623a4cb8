#include "lockstep/src/guide/mutation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace lockstep::detail {
namespace {

// Each edit says whether it could be made. Those that move choices come last, and only one at a
// time.
class Mutator {
public:
    Mutator(const Record& parent, const Record& donor, Random& random)
        : parent_(parent), donor_(donor), random_(random), edited_{parent.values()} {}

    PartialChoices run() && {
        const bool moves = random_.one_in(2);
        if (!moves || random_.one_in(4)) {
            for (int left = 1 << random_.pick({0, 0, 0, 0, 1, 1, 2, 3}); left > 0; --left) {
                change_value(!moves && left == 1);
            }
        }
        if (random_.one_in(moves ? 4 : 16)) spread_values();
        if (moves && random_.one_in(2)) edited_.step = random_.pick({1, 1, 1, 2, 7, -1});
        constexpr std::array with_spans = {
            &Mutator::redraw_value, &Mutator::add_item,     &Mutator::add_item,
            &Mutator::add_item,     &Mutator::delete_items, &Mutator::repeat_items,
            &Mutator::graft,        &Mutator::graft,        &Mutator::borrow_items,
            &Mutator::flip_branch,  &Mutator::flip_branch,  &Mutator::swap_values,
            &Mutator::redraw_rest};
        constexpr std::array without = {&Mutator::delete_run, &Mutator::insert_run,
                                        &Mutator::overwrite_run, &Mutator::redraw_rest};
        for (int tries = 0; moves && tries < 8; ++tries) {
            if ((this->*(spans_.empty() ? random_.pick(without) : random_.pick(with_spans)))())
                break;
        }
        return std::move(edited_);
    }

private:
    std::optional<std::size_t> pick_choice(const auto& wanted) {
        return pick_where(choices_.size(), random_, [&](auto at) { return wanted(choices_[at]); });
    }

    // Small numbers are the likeliest.
    std::size_t some(std::size_t most) {
        const std::size_t limit = std::size_t{1} << random_.below(std::bit_width(most) + 1);
        return 1 + random_.below(std::max<std::size_t>(std::min(limit, most), 1));
    }

    Int other_value(const Choice& choice, Int value) {
        const auto width = static_cast<std::uint64_t>(choice.high - choice.low);
        const Int power = Int{1} << random_.below(std::bit_width(width));
        const Int sign = random_.pick({-1, 1});
        switch (random_.below(width < 32 ? 3 : 10)) {
            case 0: return value + sign;
            case 1:
            case 2: return choice.low + static_cast<Int>(random_.bits()) % (Int{width} + 1);
            case 3: return value + sign * random_.between(1, 16);
            case 4: return value ^ power;
            case 5: return value + sign * (1 + static_cast<Int>(random_.bits()) % power);
            case 6:
                return random_.pick(
                    {choice.low, choice.high, choice.simplest(), -value, value / 2});
            case 7: return sign * power + random_.between(-1, 1);
            default: break;
        }
        const auto alike = pick_choice(
            [&](const Choice& it) { return !it.is_flag && it.high > 1 && &it != &choice; });
        return (alike ? choices_[*alike].value : value) + random_.pick({0, 0, 1, -1});
    }

    // A choice may decide how many follow, as an operation does of its arguments. Then a limit
    // keeps the rest of the case as it was.
    void change_value(bool may_limit) {
        const auto at = pick_choice([&](const Choice& it) {
            return it.low < it.high && !it.is_flag && (!it.is_step || it.is_switch);
        });
        if (!at) return;
        Int& value = edited_.values[*at];
        const Choice& choice = choices_[*at];
        const Int changed = other_value(choice, value);
        value = std::clamp(changed, choice.low, choice.high);
        if (value == choice.value) value = value == choice.high ? choice.low : value + 1;
        const auto span = may_limit ? span_around(*at) : std::nullopt;
        if (span) edited_.limit = {*span, spans_[*span].end};
    }

    // Makes room between all the numbers of one range, in their order; or else gathers them.
    void spread_values() {
        const auto at = pick_choice([&](const Choice& it) { return it.is_wide(); });
        if (!at) return;
        const Choice& pivot = choices_[*at];
        const int factor = random_.pick({2, 4, 16});
        const Int room = random_.one_in(4) ? Int{16} << random_.below(13) : 0;
        for (std::size_t it = 0; it < choices_.size(); ++it) {
            if (choices_[it].low != pivot.low || choices_[it].high != pivot.high) continue;
            Int& value = edited_.values[it];
            const Int gap = value - pivot.value;
            const Int near = std::clamp<Int>(gap, -64, 64);
            value = std::clamp(room > 0 ? pivot.value + gap % room : value + near * (factor - 1),
                               pivot.low, pivot.high);
        }
    }

    // The innermost, or at times the one around that.
    std::optional<std::size_t> span_around(std::size_t position) {
        const auto after = std::ranges::upper_bound(spans_, position, {}, &Span::begin);
        auto span = static_cast<std::int32_t>(after - spans_.begin()) - 1;
        const auto at = [&](std::int32_t index) { return spans_[static_cast<std::size_t>(index)]; };
        while (span >= 0 && at(span).end <= position) span = at(span).parent;
        if (span < 0) return std::nullopt;
        if (at(span).parent >= 0 && random_.one_in(4)) span = at(span).parent;
        return span;
    }

    template <class Wanted>
    const Span* pick_span(const std::vector<Span>& spans, const Wanted& wanted) {
        const auto at = pick_where(spans.size(), random_, [&](std::size_t it) {
            return spans[it].end > spans[it].begin && wanted(spans[it]);
        });
        return at ? &spans[*at] : nullptr;
    }

    // Where a few items of a list end, from this one on.
    std::size_t end_of_items(const Record& record, const Span& first) {
        const Span* last = &first;
        const Span* const end = record.spans.data() + record.spans.size();
        std::size_t left = some(16) - 1;
        for (const Span* next = last + 1; next != end && left > 0 && next->begin <= last->end;
             ++next) {
            if (next->begin == last->end && next->is_item && next->parent == first.parent) {
                last = next;
                --left;
            }
        }
        return last->end;
    }

    void replace(std::size_t begin, std::size_t end, std::span<const Choice> with = {},
                 std::size_t times = 1) {
        times = std::min(times, 1 + most_added_choices / (with.size() + 1));
        edited_.replace(begin, end, repeated(with, times, times > 1 ? edited_.step : 0));
    }

    static std::span<const Choice> part(const Record& record, std::size_t begin, std::size_t end) {
        return std::span(record.choices).subspan(begin, end - begin);
    }

    std::size_t index_of(const Span* span) const {
        return static_cast<std::size_t>(span - spans_.data());
    }

    bool redraw_value() {
        const Span* const span = pick_span(spans_, [](const Span&) { return true; });
        if (span == nullptr) return false;
        const std::size_t begin = span->begin + (span->is_item ? 1 : 0);
        replace(begin, span->end);
        edited_.limit = {index_of(span), begin};
        return true;
    }

    bool add_item() {
        const bool at_end = random_.one_in(2);
        const auto at = pick_choice([&](const Choice& it) {
            return it.is_list && it.high == 1 && (!at_end || it.value == 0);
        });
        if (!at) return false;
        edited_.replace(*at, *at, {1});
        edited_.limit = {SpanLimit::new_item, *at + 1,
                         random_.pick<std::size_t>({0, 0, 0, 1, 1, 2, 4})};
        return true;
    }

    bool delete_items() {
        const Span* const item = pick_span(spans_, [](const Span& it) { return it.is_item; });
        if (item != nullptr) replace(item->begin, end_of_items(parent_, *item));
        return item != nullptr;
    }

    bool repeat_items() {
        const Span* const item = pick_span(spans_, [](const Span& it) { return it.is_item; });
        if (item == nullptr) return false;
        replace(item->begin, item->begin, part(parent_, item->begin, end_of_items(parent_, *item)),
                some(random_.one_in(8) ? 256 : 4));
        return true;
    }

    bool borrow_items() {
        const Span* const item = pick_span(spans_, [](const Span& it) { return it.is_item; });
        if (item == nullptr) return false;
        const Span* const other =
            pick_span(donor_.spans, [&](const Span& it) { return it.label == item->label; });
        if (other == nullptr) return false;
        const std::size_t at = random_.pick({item->begin, item->end});
        replace(at, at, part(donor_, other->begin, end_of_items(donor_, *other)));
        return true;
    }

    // Another value of the same type takes one's place: an equal argument, or a larger subtree.
    bool graft() {
        const Span* const span = pick_span(spans_, [](const Span&) { return true; });
        if (span == nullptr) return false;
        const Record& from = random_.one_in(2) ? donor_ : parent_;
        const Span* const other = pick_span(
            from.spans, [&](const Span& it) { return it.label == span->label && &it != span; });
        if (other == nullptr) return false;
        replace(span->begin, span->end, part(from, other->begin, other->end));
        edited_.limit = {index_of(span), span->begin + (other->end - other->begin)};
        return true;
    }

    bool swap_values() {
        const Span* const first = pick_span(spans_, [](const Span&) { return true; });
        if (first == nullptr) return false;
        const Span* const second = pick_span(spans_, [&](const Span& it) {
            return it.label == first->label && it.begin >= first->end;
        });
        if (second == nullptr) return false;
        replace(second->begin, second->end, part(parent_, first->begin, first->end));
        replace(first->begin, first->end, part(parent_, second->begin, second->end));
        return true;
    }

    // A leaf becomes a node, or a node a leaf.
    bool flip_branch() {
        const auto at = pick_choice(
            [&](const Choice& it) { return it.low == 0 && it.high == 1 && !it.is_list; });
        const auto span = at ? span_around(*at) : std::nullopt;
        if (!span) return false;
        edited_.replace(*at, spans_[*span].end, {1 - choices_[*at].value});
        edited_.limit = {*span, *at + 1};
        return true;
    }

    bool redraw_rest() {
        edited_.values.resize(random_.below(choices_.size() + 1));
        return true;
    }

    // Without spans, the items of a list are only known to be runs of choices.

    std::span<const Choice> pick_run(const Record& record) {
        if (record.choices.empty()) return {};
        const std::size_t length = some(record.choices.size());
        return std::span(record.choices)
            .subspan(random_.below(record.choices.size() - length + 1), length);
    }

    // Where the parent drew from the same range, so that the run means what it did.
    std::optional<std::size_t> place_for(std::span<const Choice> run) {
        if (run.empty()) return std::nullopt;
        return pick_choice(
            [&](const Choice& it) { return it.low == run[0].low && it.high == run[0].high; });
    }

    bool delete_run() {
        const auto run = pick_run(parent_);
        const auto begin = static_cast<std::size_t>(run.data() - choices_.data());
        if (!run.empty()) replace(begin, begin + run.size());
        return !run.empty();
    }

    bool insert_run() {
        const auto run = pick_run(random_.one_in(2) ? donor_ : parent_);
        const auto at = place_for(run);
        if (at) replace(*at, *at, run, some(4));
        return at.has_value();
    }

    bool overwrite_run() {
        const auto run = pick_run(random_.one_in(2) ? donor_ : parent_);
        const auto at = place_for(run);
        if (at) replace(*at, std::min(*at + run.size(), choices_.size()), run);
        return at.has_value();
    }

    const Record& parent_;
    const std::vector<Choice>& choices_ = parent_.choices;
    const std::vector<Span>& spans_ = parent_.spans;
    const Record& donor_;
    Random& random_;
    PartialChoices edited_;
};

}  // namespace

Values repeated(std::span<const Choice> run, std::size_t times, int step) {
    Values values;
    values.reserve(times * run.size());
    for (Int shift = step; times > 0; --times, shift += step) {
        for (const Choice& it : run) {
            values.push_back(it.is_wide() ? std::clamp(it.value + shift, it.low, it.high)
                                          : it.value);
        }
    }
    return values;
}

PartialChoices mutate(const Record& parent, const Record& donor, Random& random) {
    return Mutator(parent, donor, random).run();
}

}  // namespace lockstep::detail
