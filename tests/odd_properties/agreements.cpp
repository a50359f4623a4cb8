#include <lockstep/property.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <thread>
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

struct Page {
    std::vector<int> items;
    bool is_last;

    auto begin() const { return items.begin(); }
    auto end() const { return items.end(); }
};

class Reading {
public:
    Reading(double value, std::string unit) : value_(value), unit_(std::move(unit)) {}
    bool operator==(const Reading&) const = default;

private:
    double value_;
    std::string unit_;
};

const char* in_shared_buffer(int x) {
    static std::string buffer(20, ' ');
    return (buffer = std::to_string(x)).c_str();
}

int after_100_microseconds_on_another_thread(int x) {
    std::thread([] {
        for (timespec used{}; used.tv_sec == 0 && used.tv_nsec < 100'000;)
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }).join();
    return x;
}

}  // namespace

LOCKSTEP_AGREE(Threaded, Spends, [](int x) { return x; }, after_100_microseconds_on_another_thread);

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
LOCKSTEP_AGREE(
    Agrees, OnAPlaceInAnArgument,
    [](std::vector<int>& values) { return std::ranges::max_element(values, std::greater()); },
    [](std::vector<int>& values) { return std::ranges::min_element(values); });
LOCKSTEP_AGREE(
    Agrees, OnMoveOnlyArguments, [](std::unique_ptr<int> x) { return x ? *x : 0; },
    [](std::unique_ptr<int> x) { return x == nullptr ? 0 : *x; });
LOCKSTEP_AGREE(
    Agrees, AcrossContainers, [](const std::map<int, int>& it) { return it; },
    [](const std::map<int, int>& it) { return std::unordered_map<int, int>(it.begin(), it.end()); },
    gen::container_of<std::map<int, int>>(gen::tuple_of(gen::any<int>(), gen::any<int>())));
LOCKSTEP_AGREE(
    Agrees, InsideOtherWrappers, [](double x) { return std::complex(root(x), 1.0); },
    [](double x) { return std::optional(std::complex(rough_root(x), 1.0)); },
    Tolerance{.relative = 1e-9});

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
LOCKSTEP_AGREE(
    Differs, InTheLastOf128Bits, [](int x) { return (detail::Int128{1} << 100) + x; },
    [](int x) { return (detail::Int128{1} << 100) + (x == 1 ? 0 : x); });
LOCKSTEP_AGREE(
    Differs, ThroughASpan, [](const std::span<int>& values) { return values.size(); },
    [](const std::span<int>& values) { return std::ranges::fill(values, 1), values.size(); });
LOCKSTEP_AGREE(
    Differs, BySpoilingAnArgument, [](const int& x) { return x; },
    [](int& x) { return std::exchange(x, 0); });
LOCKSTEP_AGREE(
    Differs, ThroughASharedPointer, [](const std::shared_ptr<int>& x) { x && (*x = 1); },
    [](const std::shared_ptr<int>& x) { x && (*x = 2); });
LOCKSTEP_AGREE(
    Differs, BesideItsItems, [](int x) { return Page{{x}, false}; },
    [](int x) { return Page{{x}, x > 3}; });
LOCKSTEP_AGREE(
    Differs, BesideAHiddenNaN, [](int) { return Reading(NAN, "m"); },
    [](int) { return Reading(NAN, "s"); });
LOCKSTEP_AGREE(Differs, InASharedBuffer, in_shared_buffer,
               [](int x) { return in_shared_buffer(x == 2 ? 3 : x); });
LOCKSTEP_AGREE(
    Differs, InAPlace,
    [](std::string_view text) { return text.data() + std::min(text.find('a'), text.size()); },
    [](std::string_view text) { return text.data() + std::min(text.rfind('a'), text.size()); });
