#include <lockstep/property.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <unordered_map>

using namespace lockstep;

namespace {

struct Measure {
    double value;
    std::string unit;
};

double root(double x) { return std::sqrt(x); }
double rough_root(double x) { return std::sqrt(x) * (1 + 1e-12); }

int checked(int x) { return x < 0 ? throw std::domain_error("negative") : x; }

void plain_sort(std::vector<int>& values) { std::ranges::sort(values); }
void one_pass(std::vector<int>& values) {
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i] < values[i - 1]) std::swap(values[i], values[i - 1]);
    }
}

}  // namespace

LOCKSTEP_AGREE(Agrees, OnNaN, root, [](double x) { return -(-std::sqrt(x)); });
LOCKSTEP_AGREE(Agrees, WithinATolerance, root, rough_root, Tolerance{.relative = 1e-9});
LOCKSTEP_AGREE(
    Agrees, InsideContainers,
    [](double x) { return std::unordered_map<int, Measure>{{1, {root(x), "m"}}, {2, {x, "s"}}}; },
    [](auto x) {
        return std::unordered_map<int, Measure>{{2, {x, "s"}}, {1, {rough_root(x), "m"}}};
    },
    Tolerance{.absolute = 1e-9}, gen::between(-1.0, 100.0));
LOCKSTEP_AGREE(Agrees, ByThrowingAlike, checked,
               [](int x) { return x < 0 ? throw std::domain_error("other words") : x; });
LOCKSTEP_AGREE(
    Agrees, ByItsOwnComparison, [](auto x) { return x; }, [](auto x) { return x + 2; },
    gen::between(0, 99), compare_with([](int one, int other) { return one % 2 == other % 2; }));
LOCKSTEP_AGREE(Agrees, InPlace, plain_sort, [](auto& values) { std::ranges::stable_sort(values); });

LOCKSTEP_AGREE(Differs, WithoutATolerance, root, rough_root);
LOCKSTEP_AGREE(Differs, BeyondATolerance, root, rough_root, Tolerance{.relative = 1e-13});
LOCKSTEP_AGREE(
    Differs, FromInfinity, root, [](double x) { return std::isinf(x) ? 1e308 : root(x); },
    Tolerance{.relative = 0.5}, gen::between(0.0, HUGE_VAL));
LOCKSTEP_AGREE(
    Differs, BesideANaN, [](int) { return Measure{NAN, "m"}; },
    [](int x) { return Measure{NAN, x > 2 ? "s" : "m"}; });
LOCKSTEP_AGREE(
    Differs, InTheLastBit, [](std::uint64_t x) { return x; },
    [](std::uint64_t x) { return x == UINT64_MAX ? x - 1 : x; });
LOCKSTEP_AGREE(Differs, ByNotThrowing, checked, [](int x) { return x; });
LOCKSTEP_AGREE(Differs, ByThrowingAnother, checked,
               [](int x) { return x < 0 ? throw std::range_error("negative") : x; });
LOCKSTEP_AGREE(Differs, ByItsOwnComparison, checked, checked,
               compare_with([](int one, int other) { return one + 0LL + other < 10; }));
LOCKSTEP_AGREE(Differs, InPlace, plain_sort, one_pass);
LOCKSTEP_AGREE(Differs, ByCrashing, checked,
               [](int x) { return x > 8 ? (std::abort(), 0) : checked(x); });
LOCKSTEP_AGREE(
    Differs, AsTheReferenceCrashes, [](int x) { return x > 8 ? (std::abort(), 0) : x; },
    [](int x) { return x; });
