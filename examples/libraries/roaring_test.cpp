#include <lockstep/property.hpp>
#include <roaring/roaring.hh>

#include <set>

namespace roaring {}  // namespace roaring
using namespace roaring;
using namespace lockstep;

LOCKSTEP_PROPERTY(Roaring, MatchesSet, ()) {
    std::set<std::uint32_t> model;
    Roaring bitmap;
    // A bitmap is stored in chunks of 65,536 values, so these cluster where two chunks meet.
    const auto value =
        gen::one_of(gen::between<std::uint32_t>(65'400, 65'700), gen::any<std::uint32_t>());

    const auto add = [&](std::uint32_t x) {
        EXPECT_EQ(bitmap.addChecked(x), model.insert(x).second);
    };
    const auto remove = [&](std::uint32_t x) {
        EXPECT_EQ(bitmap.removeChecked(x), model.erase(x) == 1);
    };
    const auto flip = [&](std::uint32_t from, std::uint8_t length) {
        const std::uint64_t to = std::min<std::uint64_t>(std::uint64_t{from} + length, UINT32_MAX);
        bitmap.flip(from, to);
        for (std::uint32_t x = from; x < to; ++x) {
            if (model.erase(x) == 0) model.insert(x);
        }
    };
    const auto rank = [&](std::uint32_t x) {
        EXPECT_EQ(bitmap.rank(x), std::distance(model.begin(), model.upper_bound(x)));
    };
    const auto optimise = [&] { bitmap.runOptimize(); };

    run_operations({operation("add", add, value), operation("remove", remove, value),
                    operation("flip", flip, value), operation("rank", rank, value),
                    operation("optimise", optimise)},
                   [&] { EXPECT_EQ(bitmap.cardinality(), model.size()); });
    std::vector<std::uint32_t> members(bitmap.cardinality());
    bitmap.toUint32Array(members.data());
    EXPECT_EQ(members, std::vector(model.begin(), model.end()));
}
