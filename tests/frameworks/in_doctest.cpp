#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <lockstep/doctest.hpp>

#define TEST_NAMED(name) TEST_CASE(#name)
#define SOFT CHECK
#define FATAL REQUIRE
#define PART SUBCASE

struct Secret {
    int number;
};

template <>
struct doctest::StringMaker<Secret> {
    static String convert(const Secret& it) {
        return ("secret " + std::to_string(it.number)).c_str();
    }
};

#include "planted.hpp"
#include "sections.hpp"

TEST_CASE_TEMPLATE("Typed", T, std::uint8_t, int) {
    for_all([](T x) { CHECK(x <= 255); });
}

TEST_SUITE("wrong") {
    TEST_CASE("Twin") {
        for_all([](int x) { CHECK(x < limit); }, large);
    }
}

TEST_SUITE("right") {
    TEST_CASE("Twin") {
        for_all([](int) {}, large);
    }
}
