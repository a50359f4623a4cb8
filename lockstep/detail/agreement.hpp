#pragma once

#include <lockstep/detail/agreement_sweep.hpp>
#include <lockstep/detail/claim.hpp>
#include <lockstep/detail/copies.hpp>
#include <lockstep/detail/example.hpp>
#include <lockstep/detail/sharing.hpp>
#include <lockstep/detail/side_result.hpp>

#include <optional>
#include <stdexcept>
#include <typeinfo>

// Two functions on the same arguments.

namespace lockstep::detail {

// How one side ended.
struct Thrown {
    std::string type;  // empty if it returned
    std::string what;
    std::string code{};  // of a std::system_error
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

// Of the case in hand, under a tolerance.
double* error_of_case();
// Whether a benchmark wants the case in hand, whose largest argument has this size.
bool wants_sample(std::size_t size);

template <class T>
concept Sized = requires(const T& it) { std::size_t{it.size()}; };

// `Written` calls a function with all that LOCKSTEP_AGREE was given. For agree() it is void.
template <class Written, class ParameterList, class Arguments, class Reference, class Fast,
          class Comparison>
class AgreementClaim;

template <class Written, class... Parameters, class Arguments, class Reference, class Fast,
          class Comparison>
class AgreementClaim<Written, Types<Parameters...>, Arguments, Reference, Fast, Comparison> final
    : public Claim {
    using Values = typename Arguments::Values;
    using FastParameters = decltype(known_parameters<Fast>());
    static constexpr std::uint64_t changeable =
        changeable_in<true>(Types<Parameters...>()) | changeable_in<true>(FastParameters());
    // Only then does each call need a copy of its own, which a benchmark times too.
    static constexpr bool copies = changeable_in<false>(Types<Parameters...>()) != 0 ||
                                   changeable_in<false>(FastParameters()) != 0 ||
                                   takes_over_any(Types<Parameters...>()) ||
                                   takes_over_any(FastParameters());
    using View = std::conditional_t<copies, Values, const Values&>;
    using Viewed = std::remove_reference_t<View>;
    static constexpr bool can_sample = !copies || (is_copyable<Stored<Parameters>>() && ...);

    template <class Function>
    using Result = decltype(detail::result_of(std::declval<Function&>(), std::declval<Viewed&>()));
    static constexpr bool has_result = !std::same_as<Result<Reference>, NoResult>;
    static_assert(has_result || changeable != 0,
                  "Lockstep has nothing to compare: no result, and no argument to change");

    using Loops = Sweeper<typename Arguments::Chosen, Types<Owned<Parameters>...>>;
    static constexpr bool sweeps = Loops::can_sweep && !copies && !Address<Result<Reference>> &&
                                   !holds_a<Refers, Result<Reference>>();

public:
    using ParameterTypes = Types<Parameters...>;
    static constexpr bool has_tolerance = std::same_as<Comparison, Tolerance>;
    static constexpr bool has_sizes = (Sized<Stored<Parameters>> || ...);

    AgreementClaim(Arguments arguments, Reference reference, Fast fast, Comparison comparison)
        : arguments_(std::move(arguments)),
          reference_(std::move(reference)),
          fast_(std::move(fast)),
          comparison_(std::move(comparison)) {
        if constexpr (has_tolerance) require_sound(comparison_);
    }

    void run(Extent extent) override {
        begin_arguments();
        Copies own;
        if constexpr ((copies_deeply<Stored<Parameters>>() && ...)) {
            const Values values = arguments_.draw();
            View ours = values;
            View theirs = values;
            if (call_both(extent, ours, theirs, own) && extent == Extent::sample)
                samples_.push_back(values);
        } else {
            Values theirs = draw_ahead();
            Values ours = arguments_.draw();
            own.detach_arguments(ours);
            own.detach_arguments(theirs);
            if (!call_both(extent, ours, theirs, own) || extent != Extent::sample || !can_sample)
                return;
            restart_case();
            samples_.push_back(arguments_.draw());
        }
    }

    std::vector<std::string> argument_types() const override {
        return {type_name_of<Owned<Parameters>>()...};
    }

    const Tolerance* tolerance() const override {
        if constexpr (has_tolerance) return &comparison_;
        return nullptr;
    }

    Samples take_samples() override {
        const auto kept = std::make_shared<std::vector<Values>>(std::exchange(samples_, {}));
        return {kept->size(), [&, kept]([[maybe_unused]] bool fast) {
                    if constexpr (can_sample) fast ? play(fast_, *kept) : play(reference_, *kept);
                }};
    }

    bool can_sweep() const override { return sweeps && arguments_.is_plain(); }

    Swept sweep([[maybe_unused]] const Box& box) override {
        constexpr bool has_name = std::is_pointer_v<Reference> || std::is_pointer_v<Fast>;
        constexpr bool has_no_state =
            (std::is_pointer_v<Reference> || std::is_empty_v<Reference>) &&
            (std::is_pointer_v<Fast> || std::is_empty_v<Fast>);
        if constexpr (!sweeps) {
            return {};
        } else if constexpr (has_name && has_no_state && !std::is_void_v<Written>) {
            // Only where it is written can the compiler see which function a pointer leads to.
            return Written()([&](auto reference, auto fast,
                                 const auto&...) __attribute__((always_inline)) {
                if (is_same_side(reference, reference_) && is_same_side(fast, fast_))
                    return sweep_with(side_for(reference, reference_), side_for(fast, fast_), box);
                throw std::logic_error("LOCKSTEP_AGREE's functions have changed");
            });
        } else {
            return sweep_with<Reference&, Fast&>(reference_, fast_, box);
        }
    }

private:
    template <class Again, class Kept>
    [[gnu::always_inline]] static bool is_same_side(Again again, const Kept& kept) {
        if constexpr (std::is_pointer_v<Kept>) return again == kept;
        return true;
    }

    template <class Again, class Kept>
    [[gnu::always_inline]] static Kept side_for(Again again, const Kept& kept) {
        if constexpr (std::is_pointer_v<Kept>) {
            return again;
        } else {
            return kept;
        }
    }

    template <class One, class Other>
    [[gnu::always_inline]] Swept sweep_with(One reference, Other fast, const Box& box) {
        return sweep_agreement<Loops, Result<Reference>, Result<Fast>, Owned<Parameters>...>(
            reference, fast, comparison_, box);
    }

    // The values that the next draw will give too.
    Values draw_ahead() const {
        const bool shows = std::exchange(showing, false);
        Values values = arguments_.draw();
        restart_case();
        showing = shows;
        return values;
    }

    static std::size_t largest_size(const Values& values) {
        std::size_t largest = 0;
        const auto measure = [&]<class T>(const T& it) {
            if constexpr (Sized<T>) largest = std::max<std::size_t>(largest, it.size());
        };
        std::apply([&](const auto&... each) { (measure(each), ...); }, values);
        return largest;
    }

    // True if both returned.
    bool call_both(Extent extent, Viewed& ours, Viewed& theirs, Copies& own) {
        if (!wants_rest_of_case() || extent == Extent::arguments) return false;
        if (extent == Extent::sample && !wants_sample(largest_size(ours))) return false;
        Thrown ours_thrown;
        Thrown theirs_thrown;
        auto expected = attempt(false, reference_, ours, ours_thrown);
        if (extent == Extent::reference) return false;
        if constexpr (holds_a<Refers, typename decltype(expected)::value_type>()) {
            if (expected)
                own.detach_result(*expected,
                                  [&](const void* it) { return !place_among(ours, it).empty(); });
        }
        const auto actual = attempt(true, fast_, theirs, theirs_thrown);
        if (!expected || !actual) {
            compare_thrown(ours_thrown, theirs_thrown,
                           expected ? text_of(*expected)
                           : actual ? text_of(*actual)
                                    : "");
            return false;
        }
        if constexpr (has_result) compare<true>(0, std::as_const(*expected), *actual);
        compare_arguments(ours, theirs, std::index_sequence_for<Parameters...>());
        return true;
    }

    template <class Function>
    static auto attempt(bool fast, Function& function, Viewed& values, Thrown& thrown) {
        begin_side(fast);
        const auto call = [&] {
            if constexpr (!IsOwnComparison<Comparison> && Address<Result<Reference>> &&
                          Address<Result<Fast>>) {
                return pointee_of(std::to_address(detail::result_of(function, values)), values);
            } else {
                return detail::result_of(function, values);
            }
        };
        std::optional<decltype(call())> result;
        try {
            result.emplace(call());
        } catch (...) {
            thrown = thrown_now();
        }
        return result;
    }

    template <class T>
    static std::string text_of(const T& result) {
        return std::same_as<T, NoResult> ? "nothing" : detail::show(result);
    }

    template <bool IsResult, class One, class Other>
    void compare(std::size_t argument, const One& expected, const Other& actual) {
        if (!agree_under<IsResult>(comparison_, argument, expected, actual, error_of_case()))
            report_difference(argument, detail::show(expected), detail::show(actual));
    }

    template <std::size_t... Index>
    void compare_arguments([[maybe_unused]] const Values& ours,
                           [[maybe_unused]] const Values& theirs,
                           std::index_sequence<Index...> /*indices*/) {
        (compare_argument<Index>(ours, theirs), ...);
    }

    template <std::size_t Index>
    void compare_argument([[maybe_unused]] const Values& ours,
                          [[maybe_unused]] const Values& theirs) {
        if constexpr ((changeable >> Index & 1) != 0) {
            compare<!has_result>(Index + 1, std::get<Index>(ours), std::get<Index>(theirs));
        }
    }

    template <class Function>
    static void play(Function& function, const std::vector<Values>& samples) {
        for (const Values& sample : samples) {
            View own = sample;
            const auto result = detail::result_of<false>(function, own);
            asm volatile("" : : "r"(&result), "r"(&own) : "memory");  // as if both were read
        }
    }

    Arguments arguments_;
    Reference reference_;
    Fast fast_;
    Comparison comparison_;
    std::vector<Values> samples_;
};

}  // namespace lockstep::detail
