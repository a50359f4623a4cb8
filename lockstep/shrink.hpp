#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace lockstep {
namespace detail {

// Copies of the result share `at`, and so all that it captured.
template <class At>
auto shared(At at) {
    return [at = std::make_shared<const At>(std::move(at))](std::size_t i) { return (*at)(i); };
}

}  // namespace detail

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
        auto wrapped = [at = at, wrap = std::decay_t<Wrap>(wrap)](std::size_t i) {
            auto inner = at(i);
            return inner ? std::optional<Wrapped>(wrap(std::move(*inner))) : std::nullopt;
        };
        return Candidates<Wrapped>{count, detail::shared(std::move(wrapped))};
    }
};

namespace shrink {

template <class T>
Candidates<T> among(std::vector<T> values) {
    const std::size_t count = values.size();
    return {count,
            detail::shared([values = std::move(values)](std::size_t i) { return values[i]; })};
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
// first, because whatever follows a failure cannot have caused it. Last come the other runs of 2 to
// 4 elements, for those that can only go together, such as a push and its pop.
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
    for (std::size_t length = 2; length <= std::min(spare, std::size_t{4}); ++length) {
        const std::size_t stride = std::bit_ceil(length);
        for (std::size_t end = items.size(); end >= length; --end) {
            // Above, chunks ended at every stride, and the one at the front was cut short.
            const bool aligned = stride <= spare && (items.size() - end) % stride == 0;
            if (aligned && (length == stride || end == length)) continue;
            chunks.emplace_back(end - length, end);
        }
    }
    const std::size_t count = chunks.size();
    return {count,
            detail::shared([items = std::move(items), chunks = std::move(chunks)](std::size_t i) {
                std::vector<T> kept = items;
                kept.erase(kept.begin() + chunks[i].first, kept.begin() + chunks[i].second);
                return kept;
            })};
}

// The sequence with one element replaced by one of the Candidates of `simplify(element)`.
// Those are all built before this returns, so `simplify` may capture locals by reference.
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
    return {count,
            detail::shared([items = std::move(items), changes = std::move(changes)](std::size_t i) {
                std::vector<T> changed = items;
                changed[changes[i].first] = changes[i].second;
                return changed;
            })};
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
    return {rows * columns,
            detail::shared([grid = std::move(grid), cuts = std::move(cuts)](std::size_t i) {
                Rows<T> kept = grid;
                kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(cuts[i].first));
                for (auto& row : kept) {
                    row.erase(row.begin() + static_cast<std::ptrdiff_t>(cuts[i].second));
                }
                return kept;
            })};
}

// The grid with one cell replaced by one of the Candidates of `simplify(cell)`.
template <class T, class Simplify>
Candidates<Rows<T>> each_cell(Rows<T> grid, Simplify simplify) {
    std::vector<Candidates<std::vector<T>>> rows;
    std::size_t count = 0;
    for (const std::vector<T>& row : grid) {
        count += rows.emplace_back(each_element(row, simplify)).count;
    }
    return {count, detail::shared([grid = std::move(grid), rows = std::move(rows)](std::size_t i) {
                std::size_t row = 0;
                while (i >= rows[row].count) i -= rows[row++].count;
                Rows<T> changed = grid;
                changed[row] = *rows[row].at(i);
                return changed;
            })};
}

}  // namespace shrink
}  // namespace lockstep
