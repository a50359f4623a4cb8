#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace lockstep {

// What a shrinker offers in place of one value: `count` candidates, built on demand, the most
// promising first. Each must be valid and strictly simpler; `at` gives nothing to skip an index.
template <class T>
struct Candidates {
    std::size_t count = 0;
    std::function<std::optional<T>(std::size_t)> at;

    // Wraps each candidate, to shrink a Case through one of its members.
    template <class Wrap>
    auto map(const Wrap& wrap) const {
        using Wrapped = std::invoke_result_t<const Wrap&, T>;
        return Candidates<Wrapped>{
            count,
            [at = at, wrap = std::decay_t<Wrap>(wrap)](std::size_t i) -> std::optional<Wrapped> {
                auto inner = at(i);
                if (!inner) return std::nullopt;
                return wrap(std::move(*inner));
            }};
    }
};

namespace shrink {

template <class T>
Candidates<T> among(std::vector<T> values) {
    const std::size_t count = values.size();
    return {count, [values = std::move(values)](std::size_t i) { return values[i]; }};
}

// `target`, then values that close in on `value` by halves.
template <std::integral T>
Candidates<T> towards(T value, T target = 0) {
    using Unsigned = std::make_unsigned_t<T>;  // the distance may not fit in T
    const auto from = static_cast<Unsigned>(value);
    const auto to = static_cast<Unsigned>(target);
    std::vector<T> values;
    for (auto gap = static_cast<Unsigned>(value > target ? from - to : to - from); gap != 0;
         gap /= 2) {
        values.push_back(static_cast<T>(value > target ? from - gap : from + gap));
    }
    return among(std::move(values));
}

// The sequence without one chunk: halves, then quarters, down to single elements. Later chunks go
// first, because whatever follows a failure cannot have caused it.
template <class T>
Candidates<std::vector<T>> remove_chunks(std::vector<T> items, std::size_t fewest = 0) {
    std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> chunks;
    const std::size_t spare = items.size() - std::min(fewest, items.size());
    for (auto length = static_cast<std::ptrdiff_t>(std::bit_floor(spare)); length > 0;
         length /= 2) {
        for (auto end = std::ssize(items); end > 0; end -= length) {
            chunks.emplace_back(std::max(end - length, std::ptrdiff_t{0}), end);
        }
    }
    const std::size_t count = chunks.size();
    return {count, [items = std::move(items), chunks = std::move(chunks)](std::size_t i) {
                std::vector<T> kept = items;
                kept.erase(kept.begin() + chunks[i].first, kept.begin() + chunks[i].second);
                return kept;
            }};
}

// The sequence with one element replaced by one of the Candidates of `simplify(element)`.
template <class T, class Simplify>
Candidates<std::vector<T>> each_element(std::vector<T> items, Simplify simplify) {
    std::vector<std::pair<std::size_t, T>> changes;
    for (std::size_t position = 0; position < items.size(); ++position) {
        const Candidates<T> simpler = simplify(items[position]);
        for (std::size_t i = 0; i < simpler.count; ++i) {
            if (auto value = simpler.at(i)) changes.emplace_back(position, std::move(*value));
        }
    }
    const std::size_t count = changes.size();
    return {count, [items = std::move(items), changes = std::move(changes)](std::size_t i) {
                std::vector<T> changed = items;
                changed[changes[i].first] = changes[i].second;
                return changed;
            }};
}

template <class T>
using Rows = std::vector<std::vector<T>>;

// The grid without one row and one column, so that a square stays square. Edges go first.
template <class T>
Candidates<Rows<T>> remove_row_and_column(Rows<T> grid) {
    const std::size_t rows = grid.size();
    const std::size_t columns = rows == 0 ? 0 : grid[0].size();
    if (rows < 2 || columns < 2) return {};
    std::vector<std::pair<std::size_t, std::size_t>> cuts;
    cuts.reserve(rows * columns);
    for (std::size_t i = 0; i < rows * columns; ++i) cuts.emplace_back(i / columns, i % columns);
    std::ranges::sort(cuts, {}, [&](const auto& cut) {
        const auto [row, column] = cut;
        return std::pair(std::min(row, rows - 1 - row) + std::min(column, columns - 1 - column),
                         cut);
    });
    return {rows * columns, [grid = std::move(grid), cuts = std::move(cuts)](std::size_t i) {
                Rows<T> kept = grid;
                kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(cuts[i].first));
                for (auto& row : kept) {
                    row.erase(row.begin() + static_cast<std::ptrdiff_t>(cuts[i].second));
                }
                return kept;
            }};
}

// The grid with one cell replaced by one of the Candidates of `simplify(cell)`.
template <class T, class Simplify>
Candidates<Rows<T>> each_cell(Rows<T> grid, Simplify simplify) {
    return each_element(std::move(grid),
                        [&](const std::vector<T>& row) { return each_element(row, simplify); });
}

}  // namespace shrink
}  // namespace lockstep
