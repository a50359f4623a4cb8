#include <lockstep/for_all.hpp>
#include <lockstep/property.hpp>

#include <fstream>

#define TEST_NAMED(name) TEST(Planted, name)
#define SOFT EXPECT_TRUE
#define FATAL ASSERT_TRUE

#include "planted.hpp"

namespace {

bool is_planted(std::string_view fault) {
    return std::getenv("ODD") != nullptr && std::getenv("ODD") == fault;
}

class Table : public testing::Test {
protected:
    static void SetUpTestSuite() {
        std::ofstream("log", std::ios::app) << "up " << ++opened << '\n';
    }
    static void TearDownTestSuite() { std::ofstream("log", std::ios::app) << "down\n"; }

    void SetUp() override {
        ASSERT_FALSE(is_planted("set-up"));
        rows.push_back(0);
    }
    void TearDown() override { EXPECT_LT(rows.back(), is_planted("tear-down") ? 41 : INT_MAX); }

    static inline int opened = 0;
    std::vector<int> rows{-1};
};

class Widths : public testing::TestWithParam<int> {};

template <class T>
class Typed : public testing::Test {};

}  // namespace

LOCKSTEP_PROPERTY_F(Table, IsFresh, (int row), large) {
    if (is_planted("set-up")) std::abort();
    EXPECT_EQ(opened, 1);
    EXPECT_EQ(rows, std::vector({-1, 0}));
    rows.push_back(row);
}

TEST_F(Table, IsCaptured) {
    for_all([&](int x) { EXPECT_EQ(rows.size(), 2) << x; });
}

TEST_P(Widths, Fit) {
    for_all([&](int x) { EXPECT_LT(x, GetParam()); }, gen::between(0, 99));
}
INSTANTIATE_TEST_SUITE_P(Some, Widths, testing::Values(100, 41));

using Numbers = testing::Types<std::uint8_t, int>;
TYPED_TEST_SUITE(Typed, Numbers, );
TYPED_TEST(Typed, IsSmall) {
    for_all([](TypeParam x) { EXPECT_LE(x, 255); });
}

TEST(Planted, Explains) {
    for_all([](int x) { return testing::AssertionResult(x < limit) << "it is " << x; }, large);
}
