#include <lockstep/catch2.hpp>

#if CATCH_VERSION_MAJOR > 2
#include <catch2/catch_template_test_macros.hpp>
#endif

#define TEST_NAMED(name) TEST_CASE(#name)
#define SOFT CHECK
#define FATAL REQUIRE
#define PART SECTION

struct Secret {
    int number;
};

template <>
struct Catch::StringMaker<Secret> {
    static std::string convert(const Secret& it) { return "secret " + std::to_string(it.number); }
};

#include "planted.hpp"
#include "sections.hpp"

TEMPLATE_TEST_CASE("Typed", "", std::uint8_t, int) {
    for_all([](TestType x) { CHECK(x <= 255); });
}

TEST_CASE("Generates") {
    const int outside = GENERATE(1, 2);
    for_all([&](int) { CHECK((outside == 1 || GENERATE(1, 2) == 1)); });
}

TEST_CASE("SkipsSome") {
#ifdef SKIP
    for_all([](bool it) {
        if (it) SKIP("not this");
    });
#endif
}
