#pragma once

#include <lockstep/detail/default_domain.hpp>
#include <lockstep/domain.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Drawing a function's arguments, and calling it with them.

namespace lockstep::detail {

template <class Result, class... Parameters>
Types<Parameters...> parameters_in(const std::function<Result(Parameters...)>& function);

// A lambda with `auto` parameters has none.
template <class Function>
concept HasSignature = requires(Function function) { std::function{function}; };

template <class Function>
using ParametersOf = decltype(parameters_in(std::function{std::declval<Function>()}));

// A view needs something to look at.
template <class T>
struct Owner {
    using Type = T;
};
template <class Char>
struct Owner<std::basic_string_view<Char>> {
    using Type = std::basic_string<Char>;
};
template <class Item>
struct Owner<std::span<Item>> {
    using Type = std::vector<std::remove_const_t<Item>>;
};

template <class Parameter>
using Stored = typename Owner<std::remove_cvref_t<Parameter>>::Type;

template <class Parameter>
decltype(auto) passed_as(Stored<Parameter>& value) {
    if constexpr (std::same_as<Stored<Parameter>, std::remove_cvref_t<Parameter>>) {
        return static_cast<Parameter&&>(value);
    } else {
        return std::remove_cvref_t<Parameter>(value);
    }
}

// The domains are those of the first parameters. The rest are drawn from their types.
template <class ParameterList, class... Given>
class ArgumentDomains;

template <class... Parameters, class... Given>
class ArgumentDomains<Types<Parameters...>, Given...> {
    static_assert(sizeof...(Given) <= sizeof...(Parameters),
                  "Lockstep was given more domains than there are parameters");

public:
    using Values = std::tuple<Stored<Parameters>...>;

    explicit ArgumentDomains(gen::Domain<Given>... domains) : domains_(std::move(domains)...) {}

    Values draw() const { return draw_all(std::index_sequence_for<Parameters...>()); }

    template <class Function>
    static void call(Function& function, Values values) {
        std::apply([&](auto&... each) { function(passed_as<Parameters>(each)...); }, values);
    }

private:
    // Braces, since they fix the order of the draws.
    template <std::size_t... Index>
    Values draw_all(std::index_sequence<Index...> /*indices*/) const {
        return Values{
            draw_shown([&] { return draw_one<Index, Stored<Parameters>>(); }, show_argument)...};
    }

    template <std::size_t Index, class T>
    T draw_one() const {
        if constexpr (Index < sizeof...(Given)) {
            static_assert(std::is_convertible_v<decltype(std::get<Index>(domains_)()), T>,
                          "Lockstep was given a domain whose values do not fit its parameter");
            return static_cast<T>(std::get<Index>(domains_)());
        } else {
            return draw_default<T>();
        }
    }

    std::tuple<gen::Domain<Given>...> domains_;
};

}  // namespace lockstep::detail
