#pragma once

// Properties as calls, in any test or in none. Link lockstep::gtest or lockstep::properties. With
// Catch2 or doctest, include catch2.hpp or doctest.hpp. docs/frameworks.md is the guide.

#include <lockstep/body.hpp>

#include <chrono>
#include <optional>
#include <stdexcept>

namespace lockstep {

// An option of one call. What it leaves out comes from the environment, or else is the default.
struct Settings {
    std::optional<std::uint64_t> cases{};
    std::optional<std::chrono::duration<double>> timeout{};  // for one case
    std::optional<std::uint64_t> memory{};                   // in bytes
    std::vector<std::string> pins{};                         // as a failure prints them
    std::string name{};                                      // among the calls of its test
    // A path that is not absolute starts from the source file's folder.
    std::string seeds{};
    std::string dictionary{};
};

// Outside any framework's test, a property that does not pass throws its report.
class PropertyFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {

struct NoOption {};

template <class Row, bool IsTuple>
struct Examples {
    using AreExamples = void;

    std::vector<Row> rows;
};

template <class Option>
concept IsExamples = requires { typename Option::AreExamples; };

template <class ParameterList, class Option>
void add_examples(ParameterList /*types*/, const Option& /*option*/,
                  std::vector<Example>& /*all*/) {}

template <class... Parameters, class Row, bool IsTuple>
void add_examples(Types<Parameters...> /*types*/, const Examples<Row, IsTuple>& option,
                  std::vector<Example>& all) {
    const auto make = [](const auto&... values) {
        static_assert(sizeof...(values) == sizeof...(Parameters),
                      "An example needs a value for each parameter");
        return ExampleOf<Parameters...>::make(converted<Owned<Parameters>>(values)...);
    };
    for (const Row& row : option.rows) {
        if constexpr (IsTuple || sizeof...(Parameters) > 1) {
            all.emplace_back([make, row] { return std::apply(make, row); });
        } else {
            all.emplace_back([make, row] { return make(row); });
        }
    }
}

bool check_call(Declaration declaration, const Settings& settings, std::vector<Example> examples);
void report_false(std::source_location where, std::string_view why = "");

template <class Option>
auto unless_settings(const Option& option) {
    if constexpr (Among<Option, Settings, NoOption> || IsExamples<Option>) {
        return std::tuple();
    } else {
        return std::tie(option);
    }
}

// Calls `check(settings, examples, others...)`. The second takes the types of the parameters.
template <class Check, class... Option>
bool with_settings(const Check& check, const Option&... options) {
    static_assert((0 + ... + int{std::same_as<Option, Settings>}) <= 1,
                  "A call takes one Settings");
    Settings settings;
    const auto take = [&]<class T>(const T& option) {
        if constexpr (std::same_as<T, Settings>) settings = option;
    };
    (take(options), ...);
    const auto examples = [&](auto types) {
        std::vector<Example> all;
        (add_examples(types, options, all), ...);
        return all;
    };
    return std::apply(check,
                      std::tuple_cat(std::tie(settings, examples), unless_settings(options)...));
}

inline Declaration call_at(std::source_location where, bool is_agreement) {
    return {nullptr, "", where.file_name(), static_cast<int>(where.line()), is_agreement, "", {}};
}

template <class Body, class... Parameters, class... Domains>
Claim* claim_of_call(Body& body, std::source_location where, Types<Parameters...> types,
                     const Domains&... domains) {
    const auto judged = [=, &body](Parameters... values) {
        using Returned = decltype(body(static_cast<Parameters&&>(values)...));
        if constexpr (std::is_void_v<Returned>) {
            body(static_cast<Parameters&&>(values)...);
        } else {
            // An optional or an error code has a truth that means something else.
            static_assert(std::same_as<std::decay_t<Returned>, bool> ||
                              (std::is_class_v<Returned> && std::convertible_to<Returned, bool>),
                          "A property's body returns a bool, or nothing");
            const auto holds = body(static_cast<Parameters&&>(values)...);
            if (holds) return;
            if constexpr (requires { holds.message(); }) {
                report_false(where, holds.message());
            } else {
                report_false(where);
            }
        }
    };
    return claim_of(judged, types, domains...);
}

template <class Body, class... Domains>
auto parameters_of_body() {
    if constexpr (HasSignature<std::decay_t<Body>> || !(IsDomain<Domains> && ...)) {
        return ParametersOf<std::decay_t<Body>>();
    } else {
        static_assert(sizeof...(Domains) > 0, "Lockstep needs a domain for each `auto` parameter");
        return Types<typename Domains::Value&...>();
    }
}

}  // namespace detail

// Options of a call: one case by value, or many. With several parameters, each of those is a tuple.
template <class... T>
auto example(const T&... arguments) {
    using Row = std::tuple<std::conditional_t<std::same_as<std::decay_t<T>, char*>,
                                              detail::WrittenText, std::decay_t<const T>>...>;
    return detail::Examples<Row, true>{{Row(arguments...)}};
}

template <class Range>
auto examples(const Range& all) {
    return detail::Examples<std::iter_value_t<decltype(std::begin(all))>, false>{
        {std::begin(all), std::end(all)}};
}

// A pack could not be followed by the place of the call.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOCKSTEP_DETAIL_TEN(each) \
    each(0), each(1), each(2), each(3), each(4), each(5), each(6), each(7), each(8), each(9)
#define LOCKSTEP_DETAIL_TYPE(n) class Option##n = detail::NoOption
#define LOCKSTEP_DETAIL_PARAMETER(n) const Option##n& option##n = {}
#define LOCKSTEP_DETAIL_ARGUMENT(n) option##n
// NOLINTEND(bugprone-macro-parentheses)

// for_all(body, domains..., Settings{...}). The body fails by an assertion, or by returning false.
// Both calls fail the test in hand, and say whether they passed.
template <class Body, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_TYPE)>
bool for_all(Body&& body, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_PARAMETER),
             std::source_location where = std::source_location::current()) {
    const auto check = [&]<class... Domains>(const Settings& settings, const auto& given,
                                             const Domains&... domains) {
        using Parameters = decltype(detail::parameters_of_body<Body, Domains...>());
        detail::Declaration call = detail::call_at(where, false);
        call.make = [&] { return detail::claim_of_call(body, where, Parameters(), domains...); };
        return detail::check_call(std::move(call), settings, given(Parameters()));
    };
    return detail::with_settings(check, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_ARGUMENT));
}

// agree(reference, fast, domains and options..., Settings{...}), as for LOCKSTEP_AGREE.
template <class Reference, class Fast, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_TYPE)>
bool agree(Reference reference, Fast fast, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_PARAMETER),
           std::source_location where = std::source_location::current()) {
    const auto check = [&](const Settings& settings, const auto& given, const auto&... options) {
        const auto make = [&] {
            return detail::claim_agreement<void>(std::move(reference), std::move(fast), options...);
        };
        using Parameters = typename std::remove_pointer_t<decltype(make())>::ParameterTypes;
        return detail::check_call(detail::with_traits(detail::call_at(where, true), make), settings,
                                  given(Parameters()));
    };
    return detail::with_settings(check, LOCKSTEP_DETAIL_TEN(LOCKSTEP_DETAIL_ARGUMENT));
}

#undef LOCKSTEP_DETAIL_TEN
#undef LOCKSTEP_DETAIL_TYPE
#undef LOCKSTEP_DETAIL_PARAMETER
#undef LOCKSTEP_DETAIL_ARGUMENT

}  // namespace lockstep
