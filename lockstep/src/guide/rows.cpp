#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/guide/mutation.hpp"
#include "lockstep/src/support/bytes.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

// A guess at the choices that an operand was made from.
struct Row {
    std::vector<std::size_t> positions;  // in the operand's order
    std::vector<std::uint64_t> seen;
    std::vector<std::uint64_t> wanted;
    std::uint64_t mask = 0;  // of a unit
    bool is_reversed = false;
};

// `some_table` gives different units for different choices.
enum class Fit : std::uint8_t { none, any_table, some_table, difference, exclusive_or };

std::uint64_t code_of(const Choice& choice) {
    const auto value = static_cast<std::uint64_t>(choice.value);
    return choice.is_character ? character_of(value) : value;
}

std::vector<std::uint64_t> units_of(std::string_view bytes, std::size_t width, bool big_endian) {
    std::vector<std::uint64_t> units;
    for (; bytes.size() >= width; bytes.remove_prefix(width)) {
        std::string unit(bytes.substr(0, width));
        if (big_endian) std::ranges::reverse(unit);
        units.push_back(number_in(unit));
    }
    return units;
}

class RowEditor {
public:
    RowEditor(const Record& parent, Random& random) : parent_(parent), random_(random) {
        // An item of a list may first choose its domain.
        const bool takes_last = random.one_in(2);
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Choice& it = choices_[i];
            if (it.is_flag || it.is_step || (it.low == it.high && !takes_last)) continue;
            if (takes_last && is_second_of_item(i)) numbers_.pop_back();
            numbers_.push_back(i);
        }
    }

    std::optional<PartialChoices> run(std::string_view seen, std::string_view wanted) {
        constexpr int most_guesses = 24;
        std::optional<Row> likely;
        Fit best = Fit::none;
        for (int guess = 0; guess < most_guesses; ++guess) {
            Row row = any_row(seen, wanted);
            const Fit fit = fit_of(row);
            if (fit > Fit::some_table && !random_.one_in(4)) return edit(row, fit);
            const bool is_narrower = fit == best && likely && row.mask < likely->mask;
            if (fit <= best && !(is_narrower && random_.one_in(2))) continue;
            best = fit;
            likely = std::move(row);
        }
        return likely ? std::optional(edit(*likely, Fit::some_table)) : std::nullopt;
    }

private:
    bool is_second_of_item(std::size_t at) const {
        return at >= 2 && choices_[at - 2].is_list && !choices_[at - 1].is_flag &&
               !choices_[at - 1].is_step;
    }

    Int any_value(const Choice& choice) {
        return choice.low + static_cast<Int>(random_.bits()) % (choice.high - choice.low + 1);
    }

    Row any_row(std::string_view seen, std::string_view wanted) {
        const auto width = random_.pick<std::size_t>({1, 1, 1, 2, 4, 4, 8});
        const bool big_endian = random_.one_in(4);
        Row row{{},
                units_of(seen, width, big_endian),
                units_of(wanted, width, big_endian),
                UINT64_MAX >> (64 - 8 * width),
                random_.one_in(2)};
        if (seen.size() % width != 0 || row.seen.size() > numbers_.size()) return row;
        const std::size_t last = numbers_.size() - row.seen.size();
        const auto first =
            random_.pick<std::size_t>({0, last, random_.below(last + 1), random_.below(last + 1)});
        for (std::size_t i = 0; i < row.seen.size(); ++i)
            row.positions.push_back(numbers_[first + i]);
        if (row.is_reversed) std::ranges::reverse(row.positions);
        return row;
    }

    // Whatever the recoding, equal choices give equal units.
    Fit fit_of(const Row& row) {
        if (row.positions.empty() || row.wanted.empty()) return Fit::none;
        const auto code = [&](std::size_t i) { return code_of(choices_[row.positions[i]]); };
        bool adds = true;
        bool flips = true;
        bool merges = false;
        for (std::size_t i = 0; i < row.seen.size(); ++i) {
            adds = adds && ((row.seen[i] - code(i) - (row.seen[0] - code(0))) & row.mask) == 0;
            flips = flips && ((row.seen[i] ^ code(i) ^ row.seen[0] ^ code(0)) & row.mask) == 0;
            for (std::size_t j = 0; j < i; ++j) {
                if (code(i) == code(j) && row.seen[i] != row.seen[j]) return Fit::none;
                merges = merges || (code(i) != code(j) && row.seen[i] == row.seen[j]);
            }
        }
        if (merges) return Fit::any_table;
        // A wide unit that is not the number itself fits too easily.
        if (row.mask > 0xff && ((row.seen[0] ^ code(0)) & row.mask) != 0) return Fit::some_table;
        if (flips && (!adds || random_.one_in(2))) return Fit::exclusive_or;
        return adds ? Fit::difference : Fit::some_table;
    }

    // A new value for the choice of the unit `own`.
    Int guess(const Row& row, std::size_t own, std::uint64_t wanted, Fit fit) {
        const Choice& choice = choices_[row.positions[own]];
        const std::size_t like = fit == Fit::some_table ? random_.below(row.seen.size()) : own;
        const std::uint64_t old = code_of(choices_[row.positions[like]]);
        const std::uint64_t bits = (fit == Fit::exclusive_or ? old ^ row.seen[like] ^ wanted
                                                             : old + wanted - row.seen[like]) &
                                   row.mask;
        Int value = choice.is_character ? choice_of_character(bits) : bits;
        if (value > choice.high) value -= Int{row.mask} + 1;
        if (choice.allows(value) && (fit != Fit::some_table || random_.one_in(4))) return value;
        // A wide unit may be half right, as a pair of hexadecimal digits can be.
        if (choice.is_character && row.mask > 0xff)
            return choice_of_character(code_of(choice) ^ random_.below(16U)
                                                             << random_.pick({0, 4}));
        if (!choice.is_character || random_.one_in(8)) return any_value(choice);
        return choice_of_character(random_.one_in(2) ? 'a' + random_.below(26U)
                                                     : ' ' + random_.below(95U));
    }

    // Each unit that is wrong gets a new guess at once, since a case is kept for any one more that
    // is right. It has the `width` choices that end with its own.
    Values choices_for(const Row& row, std::size_t unit, Fit fit, std::size_t width) {
        const std::uint64_t wanted = row.wanted[unit];
        const auto known =
            static_cast<std::size_t>(std::ranges::find(row.seen, wanted) - row.seen.begin());
        std::size_t own = std::min(unit, row.seen.size() - 1);
        if (row.seen[own] != wanted && known < row.seen.size()) own = known;
        const auto item = std::span(choices_).subspan(row.positions[own] + 1 - width, width);
        Values values = repeated(item, 1, 0);
        if (row.seen[own] == wanted ||
            (fit == Fit::some_table && row.mask > 0xff && random_.one_in(2)))
            return values;
        values.back() = guess(row, own, wanted, fit);
        if (width == 3 && fit == Fit::some_table && random_.one_in(3))
            values = {1, any_value(item[1]), random_.below(4U)};
        return values;
    }

    PartialChoices edit(const Row& row, Fit fit) {
        PartialChoices edited{parent_.values()};
        const auto [first, last] = std::ranges::minmax(row.positions);
        const std::size_t width = is_second_of_item(first) ? 3 : 2;
        if (last - first != width * (row.seen.size() - 1) || first + 1 < width ||
            !choices_[first + 1 - width].is_list) {
            for (std::size_t i = 0; i < std::min(row.wanted.size(), row.seen.size()); ++i)
                edited.values[row.positions[i]] = choices_for(row, i, fit, 1)[0];
            return edited;
        }
        Values items;
        for (std::size_t unit = 0; unit < row.wanted.size(); ++unit) {
            const Values item = choices_for(row, unit, fit, width);
            items.insert(row.is_reversed ? items.begin() : items.end(), item.begin(), item.end());
        }
        edited.replace(first + 1 - width, last + 1, items);
        return edited;
    }

    const Record& parent_;
    const std::vector<Choice>& choices_ = parent_.choices;
    Random& random_;
    std::vector<std::size_t> numbers_;
};

}  // namespace

std::optional<PartialChoices> replace_row(const Record& parent, std::string_view seen,
                                          std::string_view wanted, Random& random) {
    return RowEditor(parent, random).run(seen, wanted);
}

}  // namespace lockstep::detail
