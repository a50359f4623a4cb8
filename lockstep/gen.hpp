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
    return {std::in_place, &detail::draw_unmarked<T>, detail::HasPlainDefault<T>};
}

// Integers, characters or floating point, both ends included.
template <class T>
    requires std::is_arithmetic_v<T>
Domain<T> between(T low, T high) {
    static_assert(std::floating_point<T> || sizeof(T) <= sizeof(std::uint64_t),
                  "gen::between takes integers of 64 bits at most");
    if (low > high) detail::refuse_domain("between", "the low end is above the high end");
    if (!(low <= high)) detail::refuse_domain("between", "an end is NaN");
    return {std::in_place, [=] { return detail::draw_between(low, high); }, low < high};
}

// Only for its message. The pack keeps it out of between<T>(...).
template <int&... NotGiven, class Low, class High>
    requires(!std::same_as<Low, High>)
Domain<std::common_type_t<Low, High>> between(Low /*low*/, High /*high*/) {
    static_assert(std::same_as<Low, High>,
                  "The ends of gen::between have different types. Say which is meant, as in "
                  "gen::between<std::size_t>(0, text.size())");
    __builtin_unreachable();
}

// Neither infinite nor NaN.
template <std::floating_point T>
Domain<T> finite() {
    return between(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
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

// Any other container, which is copied.
template <int&... NotGiven, detail::Iterable Values>
auto element_of(const Values& values) {
    using T = std::iter_value_t<decltype(std::begin(values))>;
    return element_of(std::vector<T>(std::begin(values), std::end(values)));
}

// The characters of a literal, without its final NUL.
Domain<char> element_of(const char* characters);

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

// Of different types, they give the class that all convert to, such as std::string.
template <class T, class... More>
auto one_of(const Domain<T>& first, const Domain<More>&... more) {
    if constexpr ((std::same_as<T, More> && ...)) {
        return weighted<T>({{1U, first}, {1U, more}...});
    } else if constexpr (requires { requires std::is_class_v<std::common_type_t<T, More...>>; }) {
        using Common = std::common_type_t<T, More...>;
        // A view would outlive the string that it was made from.
        using Kept =
            std::conditional_t<std::same_as<Common, std::string_view>, std::string, Common>;
        const auto convert = [](auto value) { return Kept(std::move(value)); };
        return weighted<Kept>({{1U, first.map(convert)}, {1U, more.map(convert)}...});
    } else {
        static_assert(sizeof(T) == 0,
                      "The domains of gen::one_of have different types. Convert with map()");
        return first;
    }
}

// Any standard container. A set or a map gets that many different keys.
template <class Container, class Item>
Domain<Container> container_of(const Domain<Item>& item, Length length = {}) {
    if (length.min > length.max) detail::refuse_domain("Length", "min is above max");
    return from([=] { return detail::draw_container<Container>(length.min, length.max, item); });
}

template <class T>
Domain<std::vector<T>> vector_of(const Domain<T>& item, Length length = {}) {
    return container_of<std::vector<T>>(item, length);
}

Domain<std::string> string_of(const Domain<char>& character, Length length = {});
// Any bytes, as for any<std::string>().
Domain<std::string> bytes(Length length = {});
// Valid UTF-8. The length is in code points.
Domain<std::string> utf8(Length length = {});
// Strings that the whole of an ECMAScript pattern matches.
Domain<std::string> matching(std::string_view pattern);

template <class T>
Domain<std::optional<T>> optional_of(const Domain<T>& value) {
    return from([=] {
        return detail::draw_branch() ? std::optional<T>(std::in_place, value())
                                     : std::optional<T>();
    });
}

// T{members...}: an aggregate, a pair, or a class with such a constructor.
template <class T, class... Members>
Domain<T> build(const Domain<Members>&... members) {
    return from([=] { return T{members()...}; });
}

template <class... T>
Domain<std::tuple<T...>> tuple_of(const Domain<T>&... members) {
    return build<std::tuple<T...>>(members...);
}

// Trees. `branch` is given the domain of the subtrees, and returns that of a node which has some.
template <class T, class Branch>
Domain<T> recursive(const Domain<T>& leaf, const Branch& branch, std::size_t most_depth = 6) {
    // Every level makes the same choice first, so that a subtree can take its ancestor's place.
    Domain<T> tree = from([=] { return detail::draw_branch(false), leaf(); });
    const auto identity = std::make_shared<char>();
    for (std::size_t depth = 0; depth < most_depth; ++depth) {
        tree = from([leaf, identity, node = Domain<T>(branch(tree))] {
            return detail::draw_branch(true, identity.get()) ? node() : leaf();
        });
    }
    return tree;
}

// Rows of one length.
template <class T>
Domain<std::vector<std::vector<T>>> grid(const Domain<T>& cell, Length rows = {1, 16},
                                         Length columns = {1, 16}) {
    if (rows.max == SIZE_MAX || columns.max == SIZE_MAX)
        detail::refuse_domain("grid", "each Length needs a max");
    if (rows.min > rows.max || columns.min > columns.max)
        detail::refuse_domain("Length", "min is above max");
    return from([=] {
        std::vector<std::vector<T>> cells(detail::draw_length(rows.min, rows.max));
        const std::size_t length = detail::draw_length(columns.min, columns.max);
        for (auto& row : cells) {
            while (row.size() < length) row.push_back(cell());
        }
        return cells;
    });
}

}  // namespace lockstep::gen
