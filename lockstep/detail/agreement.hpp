#pragma once

#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/results_agree.hpp>

#include <optional>
#include <typeinfo>

// Two functions on the same arguments.

namespace lockstep::detail {

template <class Compare>
struct OwnComparison {
    Compare compare;
};

// How one side ended.
struct Thrown {
    std::string type;  // empty if it returned
    std::string what;
};

// The exception being handled. Those that end the whole case are thrown on.
Thrown thrown_now();

// Says who is to blame from here on.
void begin_arguments();
void begin_side(bool fast);

// For when either side has thrown. A side that did not has its result in `result`.
void compare_thrown(const Thrown& expected, const Thrown& actual, const std::string& result);
// `argument` counts from 1, and is 0 for the result.
void report_difference(std::size_t argument, const std::string& expected,
                       const std::string& actual);

template <class Parameter>
inline constexpr bool is_changeable =
    std::is_reference_v<Parameter> && !std::is_const_v<std::remove_reference_t<Parameter>>;
template <class Item>
inline constexpr bool is_changeable<std::span<Item>> = !std::is_const_v<Item>;

template <class... Parameters>
constexpr bool any_changeable(Types<Parameters...> /*types*/) {
    return (is_changeable<Parameters> || ...);
}

template <class Function>
constexpr bool may_change_arguments() {
    if constexpr (HasSignature<Function>) return any_changeable(ParametersOf<Function>());
    return false;
}

struct NoResult {
    bool operator==(const NoResult&) const = default;
};

template <class Function, class Values>
auto result_of(Function& function, Values& values) {
    const auto call = [&](auto&... each) -> decltype(auto) {
        if constexpr (std::is_invocable_v<Function&, decltype(each)...>) {
            return function(each...);
        } else {
            return function(std::move(each)...);
        }
    };
    if constexpr (std::is_void_v<decltype(std::apply(call, values))>) {
        return std::apply(call, values), NoResult();
    } else {
        return std::apply(call, values);
    }
}

template <class ParameterList, class Arguments, class Reference, class Fast, class Comparison>
class AgreementClaim;

template <class... Parameters, class Arguments, class Reference, class Fast, class Comparison>
class AgreementClaim<Types<Parameters...>, Arguments, Reference, Fast, Comparison> final
    : public Claim {
    using Values = typename Arguments::Values;
    // Only then does each side need a copy of its own, which a benchmark would time too.
    static constexpr bool copies =
        (is_changeable<Parameters> || ...) || may_change_arguments<Fast>();
    using View = std::conditional_t<copies, Values, const Values&>;

public:
    AgreementClaim(Arguments arguments, Reference reference, Fast fast, Comparison comparison)
        : arguments_(std::move(arguments)),
          reference_(std::move(reference)),
          fast_(std::move(fast)),
          comparison_(std::move(comparison)) {}

    void run(Extent extent) override {
        begin_arguments();
        Values values = arguments_.draw();
        if (extent == Extent::arguments) return;
        View ours = values;
        View theirs = values;
        Thrown ours_thrown;
        Thrown theirs_thrown;
        const auto expected = attempt(false, reference_, ours, ours_thrown);
        if (extent == Extent::reference) return;
        const auto actual = attempt(true, fast_, theirs, theirs_thrown);
        if (!expected || !actual) {
            return compare_thrown(ours_thrown, theirs_thrown,
                                  expected ? text_of(*expected)
                                  : actual ? text_of(*actual)
                                           : "");
        }
        constexpr bool has_result =
            !std::same_as<decltype(expected), const std::optional<NoResult>>;
        static_assert(has_result || (is_changeable<Parameters> || ...),
                      "Lockstep has nothing to compare: no result, and no argument to change");
        if constexpr (has_result) compare<true>(0, *expected, *actual);
        compare_arguments<!has_result>(ours, theirs, std::index_sequence_for<Parameters...>());
        if (extent == Extent::sample) samples_.push_back(std::move(values));
    }

    std::vector<std::string> argument_types() const override {
        return {type_name(typeid(Stored<Parameters>).name())...};
    }

    std::size_t play_samples(bool fast) override {
        fast ? play(fast_) : play(reference_);
        return samples_.size();
    }

private:
    template <class Function, class Own>
    static auto attempt(bool fast, Function& function, Own& values, Thrown& thrown) {
        begin_side(fast);
        std::optional<decltype(detail::result_of(function, values))> result;
        try {
            result.emplace(detail::result_of(function, values));
        } catch (...) {
            thrown = thrown_now();
        }
        return result;
    }

    template <class T>
    static std::string text_of(const T& result) {
        return std::same_as<T, NoResult> ? "nothing" : detail::show(result);
    }

    // A comparison of the user's own is for the result, or else for what stands in its place.
    template <bool IsResult, class One, class Other>
    void compare(std::size_t argument, const One& expected, const Other& actual) {
        bool agree = false;
        if constexpr (std::same_as<Comparison, Tolerance>) {
            agree = results_agree(expected, actual, comparison_);
        } else if constexpr (IsResult) {
            agree = static_cast<bool>(comparison_.compare(expected, actual));
        } else {
            agree = results_agree(expected, actual, {});
        }
        if (!agree) report_difference(argument, detail::show(expected), detail::show(actual));
    }

    template <bool AreResults, std::size_t... Index>
    void compare_arguments([[maybe_unused]] const Values& ours,
                           [[maybe_unused]] const Values& theirs,
                           std::index_sequence<Index...> /*indices*/) {
        (compare_argument<AreResults, Index, Parameters>(ours, theirs), ...);
    }

    template <bool IsResult, std::size_t Index, class Parameter>
    void compare_argument([[maybe_unused]] const Values& ours,
                          [[maybe_unused]] const Values& theirs) {
        if constexpr (is_changeable<Parameter> && !std::is_rvalue_reference_v<Parameter>) {
            compare<IsResult>(Index + 1, std::get<Index>(ours), std::get<Index>(theirs));
        }
    }

    template <class Function>
    void play(Function& function) const {
        for (const Values& sample : samples_) {
            View own = sample;
            const auto result = detail::result_of(function, own);
            asm volatile("" : : "r"(&result), "r"(&own) : "memory");  // as if both were read
        }
    }

    Arguments arguments_;
    Reference reference_;
    Fast fast_;
    Comparison comparison_;
    std::vector<Values> samples_;
};

// The options come in any order.

template <class T>
auto domains_in(const gen::Domain<T>& domain) {
    return std::tuple(domain);
}
inline std::tuple<> domains_in(Tolerance /*option*/) { return {}; }
template <class Compare>
std::tuple<> domains_in(const OwnComparison<Compare>& /*option*/) {
    return {};
}

template <class First = Tolerance, class... Rest>
auto comparison_in(const First& first = {}, const Rest&... rest) {
    if constexpr (requires { typename First::Value; }) {
        return comparison_in(rest...);
    } else {
        static_assert((requires { typename Rest::Value; } && ...),
                      "LOCKSTEP_AGREE takes one Tolerance or one compare_with");
        return first;
    }
}

template <class Reference, class Fast, class... Given>
auto parameters_for() {
    if constexpr (HasSignature<Reference>) {
        return ParametersOf<Reference>();
    } else if constexpr (HasSignature<Fast>) {
        return ParametersOf<Fast>();
    } else {
        static_assert(sizeof...(Given) > 0, "Lockstep needs a domain for each `auto` parameter");
        return Types<Given&...>();
    }
}

template <class Reference, class Fast, class... Options>
Claim* claim_agreement(Reference reference, Fast fast, const Options&... options) {
    const auto make = [&]<class... Given>(const gen::Domain<Given>&... domains) -> Claim* {
        using Parameters = decltype(parameters_for<Reference, Fast, Given...>());
        using Arguments = ArgumentDomains<Parameters, Given...>;
        auto comparison = comparison_in(options...);
        return new AgreementClaim<Parameters, Arguments, Reference, Fast, decltype(comparison)>(
            Arguments(domains...), std::move(reference), std::move(fast), std::move(comparison));
    };
    return std::apply(make, std::tuple_cat(domains_in(options)...));
}

}  // namespace lockstep::detail
