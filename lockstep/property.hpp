#pragma once

#include <lockstep/detail/agreement.hpp>
#include <lockstep/detail/claim.hpp>
#include <lockstep/gen.hpp>
#include <lockstep/operations.hpp>

#include <gtest/gtest.h>

#include <source_location>
#include <string>
#include <string_view>
#include <utility>

// Properties as GoogleTest tests. Link lockstep::gtest, or use CMake's lockstep_add_properties().
// docs/writing-properties.md is the guide.

namespace lockstep {

// A line that is shown with the final, shrunk case: note("sorted: ", values).
template <class... Parts>
void note(const Parts&... parts) {
    const detail::NotUnderTest ours;
    if (!detail::showing) return;
    std::string text;
    const auto add = [&]<class T>(const T& part) {
        if constexpr (std::convertible_to<const T&, std::string_view>) {
            text += std::string_view(part);
        } else {
            text += detail::show(part);
        }
    };
    (add(parts), ...);
    detail::show_note(text);
}

// Marks the case in hand. A run reports the share of its cases that had each label.
void label(std::string_view name);

// Has the search climb towards cases with a higher score. Each call in the source is a target of
// its own, and takes the highest score that a case gives it.
template <class Number>
void target(Number score, std::source_location where = std::source_location::current()) {
    const detail::NotUnderTest ours;
    static_cast<void>(detail::calls_target<Number>);
    detail::report_score(where.file_name(), where.line(), static_cast<double>(score));
}

// An option of LOCKSTEP_AGREE: `compare(expected, actual)` says whether two results agree.
template <class Compare>
detail::OwnComparison<Compare> compare_with(Compare compare) {
    return {std::move(compare)};
}

}  // namespace lockstep

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOCKSTEP_DETAIL_ADD(Suite, Name, ...)                          \
    [[maybe_unused]] static auto& lockstep_property_##Suite##_##Name = \
        ::lockstep::detail::add_property(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// LOCKSTEP_PROPERTY(Suite, Name, (parameters), domains...) { body }
#define LOCKSTEP_PROPERTY(Suite, Name, parameters, ...)                                           \
    static void lockstep_body_##Suite##_##Name parameters;                                        \
    LOCKSTEP_DETAIL_ADD(Suite, Name, {#Suite, #Name, __FILE__, __LINE__, false, #parameters, [] { \
                                          return ::lockstep::detail::claim_that(                  \
                                              lockstep_body_##Suite##_##Name __VA_OPT__(, )       \
                                                  __VA_ARGS__);                                   \
                                      }});                                                        \
    static void lockstep_body_##Suite##_##Name parameters

// LOCKSTEP_AGREE(Suite, Name, reference, fast, domains and options...);
#define LOCKSTEP_AGREE(Suite, Name, ...)                                                      \
    LOCKSTEP_DETAIL_ADD(Suite, Name,                                                          \
                        ::lockstep::detail::with_agreement(                                   \
                            {#Suite, #Name, __FILE__, __LINE__, true, #__VA_ARGS__, nullptr}, \
                            [](const auto& lockstep_use) { return lockstep_use(__VA_ARGS__); }))

#define LOCKSTEP_DETAIL_JOIN(one, other) one##other
#define LOCKSTEP_DETAIL_NUMBERED(name, number) LOCKSTEP_DETAIL_JOIN(name, number)

// A failure ends with this line. Below its property, it makes every run try that case first.
#define LOCKSTEP_REGRESSION(Suite, Name, token)                                                   \
    [[maybe_unused]] static const bool LOCKSTEP_DETAIL_NUMBERED(lockstep_regression_, __LINE__) = \
        ::lockstep::detail::add_regression(lockstep_property_##Suite##_##Name, token)
