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

enum class Fit : std::uint8_t { none, some_table, difference, exclusive_or };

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
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Choice& it = choices_[i];
            if (!it.is_flag && !it.is_step && it.low < it.high) numbers_.push_back(i);
        }
    }

    std::optional<PartialChoices> run(std::string_view seen, std::string_view wanted) {
        constexpr int most_guesses = 12;
        std::optional<Row> likely;
        for (int guess = 0; guess < most_guesses; ++guess) {
            Row row = any_row(seen, wanted);
            const Fit fit = fit_of(row);
            if (fit > Fit::some_table && !random_.one_in(4)) return edit(row, fit);
            if (fit != Fit::none && (!likely || row.mask < likely->mask) &&
                !(likely && random_.one_in(2)))
                likely = std::move(row);
        }
        return likely ? std::optional(edit(*likely, Fit::some_table)) : std::nullopt;
    }

private:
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
        const std::size_t first =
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
        for (std::size_t i = 0; i < row.seen.size(); ++i) {
            adds = adds && ((row.seen[i] - code(i) - (row.seen[0] - code(0))) & row.mask) == 0;
            flips = flips && ((row.seen[i] ^ code(i) ^ row.seen[0] ^ code(0)) & row.mask) == 0;
            for (std::size_t j = 0; j < i; ++j) {
                if (code(i) == code(j) && row.seen[i] != row.seen[j]) return Fit::none;
            }
        }
        // A wide unit that is not the number itself fits too easily.
        if (row.mask > 0xff && ((row.seen[0] ^ code(0)) & row.mask) != 0) return Fit::some_table;
        if (flips && (!adds || random_.one_in(2))) return Fit::exclusive_or;
        return adds ? Fit::difference : Fit::some_table;
    }

    // Each unit that is wrong gets a new guess at once, since a case is kept for any one more that
    // is right.
    Int value_for(const Row& row, std::size_t unit, Fit fit) {
        const std::uint64_t wanted = row.wanted[unit];
        const auto known = std::ranges::find(row.seen, wanted);
        const std::size_t own = std::min(unit, row.seen.size() - 1);
        const Choice& choice = choices_[row.positions[own]];
        if (row.seen[own] == wanted) return choice.value;
        if (known != row.seen.end())
            return choices_[row.positions[static_cast<std::size_t>(known - row.seen.begin())]]
                .value;
        const std::size_t like = fit == Fit::some_table ? random_.below(row.seen.size()) : own;
        const std::uint64_t old = code_of(choices_[row.positions[like]]);
        const std::uint64_t bits = (fit == Fit::exclusive_or ? old ^ row.seen[like] ^ wanted
                                                             : old + wanted - row.seen[like]) &
                                   row.mask;
        Int value = choice.is_character ? choice_of_character(bits) : bits;
        if (value > choice.high) value -= Int{row.mask} + 1;
        if (choice.allows(value) && (fit != Fit::some_table || random_.one_in(3))) return value;
        if (choice.is_character && !random_.one_in(4))
            return choice_of_character(' ' + random_.below(95U));
        return choice.low + static_cast<Int>(random_.bits()) % (choice.high - choice.low + 1);
    }

    PartialChoices edit(const Row& row, Fit fit) {
        PartialChoices edited{parent_.values()};
        Values values;
        for (std::size_t unit = 0; unit < row.wanted.size(); ++unit)
            values.push_back(value_for(row, unit, fit));
        const auto [first, last] = std::ranges::minmax(row.positions);
        const bool is_list =
            last - first == 2 * (row.seen.size() - 1) && first > 0 && choices_[first - 1].is_list;
        if (!is_list) {
            for (std::size_t i = 0; i < std::min(values.size(), row.seen.size()); ++i)
                edited.values[row.positions[i]] = values[i];
            return edited;
        }
        if (row.is_reversed) std::ranges::reverse(values);
        Values items;
        for (const Int value : values) items.insert(items.end(), {1, value});
        edited.replace(first - 1, last + 1, items);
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
