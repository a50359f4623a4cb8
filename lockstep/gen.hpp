#pragma once

#include <lockstep/detail/default_domain.hpp>
#include <lockstep/domain.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// The domains. docs/domains.md lists them. One that could give no value throws
// std::invalid_argument.

namespace lockstep::gen {

// How many elements, both ends included.
struct Length {
    std::size_t min = 0;
    std::size_t max = SIZE_MAX;
};

// Whatever `function` makes from its own calls of draw().
template <class Function>
auto from(Function function) {
    return Domain<std::decay_t<decltype(function())>>(std::in_place, std::move(function));
}

// The type's default domain: for a built-in type, every value.
template <class T>
Domain<T> any() {
    return from(&detail::draw_unmarked<T>);
}

// Integers, characters or floating point, both ends included.
template <class T>
    requires std::is_arithmetic_v<T>
Domain<T> between(T low, T high) {
    if (!(low <= high)) detail::refuse_domain("between", "the low end is above the high end");
    return from([=] { return detail::draw_between(low, high); });
}

// Neither infinite nor NaN.
template <std::floating_point T>
Domain<T> finite() {
    using Limits = std::numeric_limits<std::conditional_t<std::same_as<T, float>, float, double>>;
    return between<T>(Limits::lowest(), Limits::max());
}

template <class T>
Domain<T> just(T value) {
    return from([value = std::move(value)] { return value; });
}

// Earlier values count as simpler.
template <class T>
Domain<T> element_of(std::vector<T> values) {
    if (values.empty()) detail::refuse_domain("element_of", "there is no value");
    return from([values = std::move(values)]() -> T {
        return values[detail::draw_alternative(values.size())];
    });
}

template <class T>
Domain<T> element_of(std::initializer_list<T> values) {
    return element_of(std::vector<T>(values));
}

// weighted<int>({{3, between(0, 9)}, {1, just(100)}}). Earlier domains count as simpler.
template <class T>
Domain<T> weighted(const std::vector<std::pair<unsigned, Domain<T>>>& choices) {
    std::vector<unsigned> weights;
    std::vector<Domain<T>> domains;
    for (const auto& [weight, domain] : choices) {
        if (weight == 0) continue;
        weights.push_back(weight);
        domains.push_back(domain);
    }
    if (domains.empty()) detail::refuse_domain("weighted", "no weight is above 0");
    return from([=] { return domains[detail::draw_alternative(weights)](); });
}

template <class T, std::same_as<Domain<T>>... More>
Domain<T> one_of(Domain<T> first, More... more) {
    return weighted<T>({{1, std::move(first)}, {1, std::move(more)}...});
}

// Any standard container. A set or a map gets that many different keys.
template <class Container, class Item>
Domain<Container> container_of(Domain<Item> item, Length length = {}) {
    if (length.min > length.max) detail::refuse_domain("Length", "min is above max");
    return from([=] { return detail::draw_container<Container>(length.min, length.max, item); });
}

template <class T>
Domain<std::vector<T>> vector_of(Domain<T> item, Length length = {}) {
    return container_of<std::vector<T>>(std::move(item), length);
}

Domain<std::string> string_of(Domain<char> character, Length length = {});
// Any bytes, as for any<std::string>().
Domain<std::string> bytes(Length length = {});
// Valid UTF-8. The length is in code points.
Domain<std::string> utf8(Length length = {});

template <class T>
Domain<std::optional<T>> optional_of(Domain<T> value) {
    return from([=] { return detail::draw_branch() ? std::optional<T>(value()) : std::nullopt; });
}

// T{members...}: an aggregate, a pair, or a class with such a constructor.
template <class T, class... Members>
Domain<T> build(Domain<Members>... members) {
    return from([=] { return T{members()...}; });
}

template <class... T>
Domain<std::tuple<T...>> tuple_of(Domain<T>... members) {
    return build<std::tuple<T...>>(std::move(members)...);
}

// Trees. `branch` is given the domain of the subtrees, and returns that of a node which has some.
template <class T, class Branch>
Domain<T> recursive(Domain<T> leaf, const Branch& branch, std::size_t most_depth = 6) {
    // Every level makes the same choice first, so that a subtree can take its ancestor's place.
    Domain<T> tree = from([=] { return detail::draw_branch(false), leaf(); });
    for (std::size_t depth = 0; depth < most_depth; ++depth) {
        tree = from([leaf, node = Domain<T>(branch(tree))] {
            return detail::draw_branch() ? node() : leaf();
        });
    }
    return tree;
}

// Rows of one length.
template <class T>
Domain<std::vector<std::vector<T>>> grid(Domain<T> cell, Length rows = {1, 16},
                                         Length columns = {1, 16}) {
    if (rows.max == SIZE_MAX || columns.max == SIZE_MAX)
        detail::refuse_domain("grid", "each Length needs a max");
    return from(
        [cell, height = between(rows.min, rows.max), width = between(columns.min, columns.max)] {
            std::vector<std::vector<T>> cells(height());
            const std::size_t length = width();
            for (auto& row : cells) {
                while (row.size() < length) row.push_back(cell());
            }
            return cells;
        });
}

}  // namespace lockstep::gen
