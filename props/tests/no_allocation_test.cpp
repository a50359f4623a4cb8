#include <lockstep/games.hpp>

#include "lockstep/src/subject/catalogue.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

// A program of its own, since it replaces operator new. The array and nothrow forms of the standard
// library call the two below; a sanitizer's do not, so there its own hook does the counting.

namespace {

std::size_t allocations = 0;

}  // namespace

#if defined(__SANITIZE_ADDRESS__)
#define LOCKSTEP_SANITIZER_ALLOCATES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define LOCKSTEP_SANITIZER_ALLOCATES
#endif
#endif

#ifdef LOCKSTEP_SANITIZER_ALLOCATES

extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++allocations;
}

#else

namespace {

void* counted(void* memory) {
    if (memory == nullptr) throw std::bad_alloc();
    ++allocations;
    return memory;
}

}  // namespace

// Not inlined, or the compiler would see free() meet operator new, and warn.
[[gnu::noinline]] void* operator new(std::size_t size) { return counted(std::malloc(size + 1)); }

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    std::free(memory);
}

#endif

namespace lockstep::detail {
namespace {

std::size_t allocations_in(const Workload& workload, EngineId engine) {
    const std::size_t before = allocations;
    workload.play(engine);
    return allocations - before;
}

// A game's oracle and engines on cases from each of its generators, from their very first call.
template <class R>
void expect_no_allocation(Game<R> game) {
    const AnyGame source = game;
    source.simulation().prepare();
    game.workload("generated", [&] {
        std::vector<typename R::Case> cases;
        for (std::size_t i = 0; i < source.simulation().info().generators.size(); ++i) {
            for (std::uint64_t ordinal = 0; ordinal < 40; ++ordinal) {
                const Case built = source.simulation().build(Seeded{i, ordinal, mix(ordinal)});
                cases.push_back(std::any_cast<typename R::Case>(built.as<Built>()->value));
            }
        }
        return cases;
    });
    const AnyGame any = game;
    const SubjectInfo& info = any.simulation().info();
    const Workload workload = any.simulation().workload(info.workloads.size() - 1);
    ASSERT_GT(workload.items, 0U);
    std::vector<EngineId> engines = engines_of_kind(info, EngineKind::real);
    ASSERT_FALSE(engines.empty());
    engines.push_back(oracle_id);
    for (const EngineId engine : engines) {
        prepare_engine(info, engine);
        EXPECT_EQ(allocations_in(workload, engine), 0U) << info.engines[engine].name;
    }
}

TEST(NoAllocation, monomino) { expect_no_allocation(monomino_game()); }
TEST(NoAllocation, monomino2) { expect_no_allocation(monomino2_game()); }
TEST(NoAllocation, shark) { expect_no_allocation(shark_game()); }

TEST(NoAllocation, an_engine_that_allocates_is_seen) {
    monomino::Case kept;
    auto game = monomino_game();
    game.engine("copying", [&](const monomino::Case& input) {
        kept = monomino::Case(input);
        return monomino::Answer{};
    });
    const AnyGame any = game;
    const EngineId copying = require_engine(any.simulation().info(), "copying");
    EXPECT_GT(allocations_in(any.simulation().workload(0), copying), 0U);
}

}  // namespace
}  // namespace lockstep::detail
