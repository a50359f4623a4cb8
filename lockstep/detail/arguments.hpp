#pragma once

#include <lockstep/detail/default_domain.hpp>
#include <lockstep/domain.hpp>

#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Drawing a function's arguments, and calling it with them.

namespace lockstep::detail {

bool has_address_sanitizer();
// Throws std::invalid_argument.
[[noreturn]] void refuse_argument(const std::string& value, const std::string& type);

// Whether the arguments that are about to be drawn are an example's or a file's.
extern bool has_given_arguments;
// The value to move from, or null if this one is to be drawn. `offer(domains)` draws it, and calls
// offer_value().
void* given_argument(std::size_t index, const void* label, void (*offer)(const void*),
                     const void* domains);

// A Pool throws it if it is empty as the arguments of a call are drawn.
struct NoHandle {};

template <class T>
concept IsDomain = std::same_as<T, gen::Domain<typename T::Value>>;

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
using Owned = typename Owner<std::remove_cvref_t<Parameter>>::Type;

// A string has a NUL and spare room after its text, which would hide a read past a view's end.
template <class Char>
class ExactText : public std::basic_string_view<Char> {
    using View = std::basic_string_view<Char>;

public:
    explicit ExactText(View text) : characters_(new Char[text.size()]) {
        View::operator=({characters_.get(), text.copy(characters_.get(), text.size())});
    }

    // NOLINTNEXTLINE(google-explicit-constructor)
    operator std::basic_string<Char>() const { return std::basic_string<Char>(View(*this)); }

private:
    std::shared_ptr<Char[]> characters_;  // NOLINT(modernize-avoid-c-arrays)
};

template <class Parameter>
auto stored(Owned<Parameter>&& value) {
    using T = std::remove_cvref_t<Parameter>;
    if constexpr (String<T> && !std::same_as<T, Owned<T>>) {
        return ExactText<typename T::value_type>(value);
    } else {
        // So that AddressSanitizer sees a read past the end.
        if constexpr (requires { value.capacity(), value.shrink_to_fit(); }) {
            if (has_address_sanitizer()) value.shrink_to_fit();
        }
        return Owned<Parameter>(std::move(value));
    }
}

template <class Parameter>
using Stored = decltype(stored<Parameter>(std::declval<Owned<Parameter>>()));

template <class Parameter>
decltype(auto) passed_as(Stored<Parameter>& value) {
    if constexpr (std::same_as<Stored<Parameter>, std::remove_cvref_t<Parameter>>) {
        return static_cast<Parameter&&>(value);
    } else {
        return std::remove_cvref_t<Parameter>(value);
    }
}

// A number that its parameter would wrap or cut is a mistake in the domain.
template <class T, class Given>
T converted(Given value) {
    if constexpr (std::integral<T> && std::is_arithmetic_v<Given> && !std::same_as<T, Given> &&
                  !(Character<T> && Among<Given, signed char, unsigned char>) &&
                  !Character<Given>) {
        const auto exact = static_cast<long double>(value);
        if (!(exact >= std::numeric_limits<T>::min() && exact <= std::numeric_limits<T>::max()) ||
            static_cast<Given>(static_cast<T>(value)) != value) {
            refuse_argument(detail::show(value), type_name_of<T>());
        }
    }
    return static_cast<T>(std::move(value));
}

constexpr bool each_converts(auto /*parameters*/, Types<> /*given*/) { return true; }

template <class Parameter, class... Parameters, class First, class... Rest>
constexpr bool each_converts(Types<Parameter, Parameters...> /*parameters*/,
                             Types<First, Rest...> /*given*/) {
    return std::is_convertible_v<First, Owned<Parameter>> &&
           each_converts(Types<Parameters...>(), Types<Rest...>());
}

// It fails with one message, and then gives false, so that no other follows.
template <class ParameterList, class... Domains>
consteval bool domains_fit() {
    constexpr std::size_t parameters = []<class... T>(Types<T...>) {
        return sizeof...(T);
    }(ParameterList());
    if constexpr (!(IsDomain<Domains> && ...)) {
        static_assert(
            sizeof(ParameterList) == 0,
            "Only domains may follow a property's parameters. Write gen::just(value) for a "
            "value, or gen::from_rapidcheck(generator) for an rc::Gen");
        return false;
    } else if constexpr (sizeof...(Domains) > parameters) {
        static_assert(sizeof(ParameterList) == 0,
                      "The parameters do not match the domains: there are more domains");
        return false;
    } else if constexpr (sizeof...(Domains) > 0) {
        constexpr bool fit = each_converts(ParameterList(), Types<typename Domains::Value...>());
        static_assert(fit,
                      "The parameters do not match the domains: one cannot take its domain's type");
        return fit;
    } else {
        return true;
    }
}

template <std::size_t Index, class Otherwise, class... Given>
auto given_or(Types<Given...> /*types*/) {
    if constexpr (Index < sizeof...(Given)) {
        return std::tuple_element<Index, std::tuple<Given...>>();
    } else {
        return std::type_identity<Otherwise>();
    }
}

template <class GivenList, class... Parameters, std::size_t... Index>
Types<typename decltype(given_or<Index, Parameters>(GivenList()))::type...> chosen_types(
    std::index_sequence<Index...> indices);

// The domains are those of the first parameters. The rest are drawn from their types.
template <class ParameterList, class... Given>
class ArgumentDomains;

template <class... Parameters, class... Given>
class ArgumentDomains<Types<Parameters...>, Given...> {
public:
    using Values = std::tuple<Stored<Parameters>...>;

    explicit ArgumentDomains(gen::Domain<Given>... domains) : domains_(std::move(domains)...) {}

    Values draw() const { return draw_all(std::index_sequence_for<Parameters...>()); }

    // Makes the same choices, for a call that will not be made.
    void skip() const { skip_all(std::index_sequence_for<Parameters...>()); }

    // The types that its domains give.
    using Chosen = decltype(chosen_types<Types<Given...>, Owned<Parameters>...>(
        std::index_sequence_for<Parameters...>()));

    // Whether each of them gives a number just as it was chosen.
    bool is_plain() const {
        std::size_t index = 0;
        return ((index++ < sizeof...(Given) || HasPlainDefault<Owned<Parameters>>) && ...) &&
               std::apply([](const auto&... each) { return (each.is_plain() && ...); }, domains_);
    }

    template <class Function>
    static void call(Function& function, Values values) {
        const auto enter_body = [&](auto&&... arguments) {
            const UnderTest theirs;
            function(static_cast<decltype(arguments)>(arguments)...);
        };
        std::apply([&](auto&... each) { enter_body(passed_as<Parameters>(each)...); }, values);
    }

private:
    // Braces, since they fix the order of the draws.
    template <std::size_t... Index>
    Values draw_all(std::index_sequence<Index...> /*indices*/) const {
        return Values{stored<Parameters>(
            draw_shown([&] { return draw_one<Index, Owned<Parameters>>(); }, show_argument))...};
    }

    template <std::size_t... Index>
    void skip_all(std::index_sequence<Index...> /*indices*/) const {
        (skip_one<Index, Owned<Parameters>>(), ...);
    }

    template <std::size_t Index, class T>
    void skip_one() const try {
        draw_own<Index, T>();
    } catch (const NoHandle&) {
        return;
    }

    template <std::size_t Index, class T>
    T draw_one() const {
        const auto offer = [](const void* self) {
            const T value = static_cast<const ArgumentDomains*>(self)->draw_own<Index, T>();
            offer_value(static_cast<const void*>(__builtin_addressof(value)));
        };
        void* const given =
            has_given_arguments ? given_argument(Index, &label_of<T>, offer, this) : nullptr;
        if (given != nullptr) return T(std::move(*static_cast<T*>(given)));
        return draw_own<Index, T>();
    }

    template <std::size_t Index, class T>
    T draw_own() const {
        if constexpr (Index < sizeof...(Given)) {
            return converted<T>(std::get<Index>(domains_)());
        } else {
            return draw_default<T>();
        }
    }

    std::tuple<gen::Domain<Given>...> domains_;
};

}  // namespace lockstep::detail
