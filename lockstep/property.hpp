#pragma once

#include <lockstep/body.hpp>
#include <lockstep/detail/fixture.hpp>

#include <gtest/gtest.h>

// Properties as GoogleTest tests. Link lockstep::gtest, or use CMake's lockstep_add_properties().
// docs/writing-properties.md is the guide.

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOCKSTEP_DETAIL_ADD(Suite, Name, ...)                          \
    [[maybe_unused]] static auto& lockstep_property_##Suite##_##Name = \
        ::lockstep::detail::add_property(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// LOCKSTEP_PROPERTY(Suite, Name, (parameters), domains...) { body }
#define LOCKSTEP_PROPERTY(Suite, Name, parameters, ...)                                           \
    static void lockstep_body_##Suite##_##Name parameters;                                        \
    using lockstep_signature_##Suite##_##Name = decltype(&lockstep_body_##Suite##_##Name);        \
    LOCKSTEP_DETAIL_ADD(Suite, Name, {#Suite, #Name, __FILE__, __LINE__, false, #parameters, [] { \
                                          return ::lockstep::detail::claim_that(                  \
                                              lockstep_body_##Suite##_##Name __VA_OPT__(, )       \
                                                  __VA_ARGS__);                                   \
                                      }});                                                        \
    static void lockstep_body_##Suite##_##Name parameters

// The same, as a member of a fixture that is made anew for each case.
#define LOCKSTEP_PROPERTY_F(Fixture, Name, parameters, ...)                                      \
    namespace {                                                                                  \
    struct LockstepFixture_##Fixture##_##Name final : Fixture {                                  \
        void lockstep_body parameters;                                                           \
        void TestBody() override {}                                                              \
    };                                                                                           \
    }                                                                                            \
    using lockstep_signature_##Fixture##_##Name =                                                \
        decltype(&LockstepFixture_##Fixture##_##Name::lockstep_body);                            \
    LOCKSTEP_DETAIL_ADD(                                                                         \
        Fixture, Name,                                                                           \
        {#Fixture, #Name, __FILE__, __LINE__, false, #parameters,                                \
         [] {                                                                                    \
             return ::lockstep::detail::claim_in_fixture(                                        \
                 &LockstepFixture_##Fixture##_##Name::lockstep_body __VA_OPT__(, ) __VA_ARGS__); \
         }},                                                                                     \
        ::lockstep::detail::suite_of<Fixture>(__FILE__, __LINE__));                              \
    void LockstepFixture_##Fixture##_##Name::lockstep_body parameters

// LOCKSTEP_AGREE(Suite, Name, reference, fast, domains and options...);
#define LOCKSTEP_AGREE(Suite, Name, ...)                                                      \
    static constexpr auto lockstep_written_##Suite##_##Name = [](const auto& lockstep_use) {  \
        return lockstep_use(__VA_ARGS__);                                                     \
    };                                                                                        \
    using lockstep_signature_##Suite##_##Name = decltype(&lockstep_written_##Suite##_##Name); \
    LOCKSTEP_DETAIL_ADD(Suite, Name,                                                          \
                        ::lockstep::detail::with_agreement(                                   \
                            {#Suite, #Name, __FILE__, __LINE__, true, #__VA_ARGS__, nullptr}, \
                            lockstep_written_##Suite##_##Name))

#define LOCKSTEP_DETAIL_JOIN(one, other) one##other
#define LOCKSTEP_DETAIL_NUMBERED(name, number) LOCKSTEP_DETAIL_JOIN(name, number)
#define LOCKSTEP_DETAIL_ATTACH(add, Suite, Name, ...)                                       \
    [[maybe_unused]] static const bool LOCKSTEP_DETAIL_NUMBERED(lockstep_##add, __LINE__) = \
        ::lockstep::detail::add(lockstep_property_##Suite##_##Name, __VA_ARGS__)

// The rest go below their property.

// A failure ends with this line. It makes every run try that case first.
#define LOCKSTEP_REGRESSION(Suite, Name, token) \
    LOCKSTEP_DETAIL_ATTACH(add_regression, Suite, Name, token)

// LOCKSTEP_EXAMPLE(Suite, Name, arguments...);
#define LOCKSTEP_EXAMPLE(Suite, Name, ...)                              \
    LOCKSTEP_DETAIL_ATTACH(add_example, Suite, Name, [] {               \
        return decltype(::lockstep::detail::example_for(                \
            lockstep_signature_##Suite##_##Name()))::make(__VA_ARGS__); \
    })

// A folder of files to start from, and a file of words to put in them.
#define LOCKSTEP_SEEDS(Suite, Name, path) LOCKSTEP_DETAIL_ATTACH(add_seeds, Suite, Name, path)
#define LOCKSTEP_DICTIONARY(Suite, Name, path) \
    LOCKSTEP_DETAIL_ATTACH(add_dictionary, Suite, Name, path)
