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
