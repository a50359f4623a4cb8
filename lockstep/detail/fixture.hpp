#pragma once

// GoogleTest's fixtures, around one case at a time.

#include <lockstep/detail/claim.hpp>

#include <gtest/gtest.h>

namespace lockstep::detail {

// What all the tests of one fixture share.
struct Suite {
    const void* fixture;
    void (*set_up)();  // either may be null
    void (*tear_down)();
};

template <class Fixture>
Suite suite_of(const char* file, int line) {
    using Resolver = testing::internal::SuiteApiResolver<Fixture>;
    return {testing::internal::GetTypeId<Fixture>(), Resolver::GetSetUpCaseOrSuite(file, line),
            Resolver::GetTearDownCaseOrSuite(file, line)};
}

// GoogleTest's adapter defines these. The first also adds a test.
Property& add_property(const Declaration& declaration,
                       const Suite& suite = suite_of<testing::Test>("", 0));
// Calls SetUp, the body unless that has failed or skipped, and TearDown.
void run_in_fixture(testing::Test& fixture, const std::function<void()>& body);

template <class Fixture, class... Parameters, class... Domains>
Claim* claim_in_fixture(void (Fixture::*body)(Parameters...), const Domains&... domains) {
    const auto with_fixture = [body](Parameters... values) {
        const auto fixture = std::make_unique<Fixture>();
        run_in_fixture(*fixture, [&] { (*fixture.*body)(static_cast<Parameters&&>(values)...); });
    };
    return claim_of(with_fixture, Types<Parameters...>(), domains...);
}

}  // namespace lockstep::detail
