#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

#include <string>

namespace lockstep::shark {
namespace {

struct Mix {
    int size;
    int colours;
    int percent;  // of black cells, and of rainbows
};

// Too many for the branch predictor to learn: 256 of the largest grids, and more of smaller ones.
std::size_t grid_count(int size) {
    constexpr int cells = 256 * max_size * max_size;
    return static_cast<std::size_t>(size <= 8 ? 4096 : cells / (size * size));
}

std::vector<Case> grids_of(Mix mix) {
    Random random(1);
    std::vector<Case> cases(grid_count(mix.size));
    for (Case& input : cases) {
        input = make_case(mix.size, mix.colours, [&](Position) -> int {
            const int ticket = random.between(0, 99);
            if (ticket < 2 * mix.percent) return ticket < mix.percent ? black : rainbow;
            return random.between(1, mix.colours);
        });
    }
    return cases;
}

}  // namespace

void add_workloads(Game<Rules>& game) {
    const auto add = [&](const std::string& name, Mix mix) {
        game.workload(name, [mix] { return grids_of(mix); });
    };
    add("20-mixed", {20, 5, 14});
    add("20-sparse", {20, 5, 5});
    add("20-dense", {20, 3, 20});
    add("20-plain", {20, 5, 0});
    add("8-mixed", {8, 4, 15});
    add("5-mixed", {5, 3, 15});
    for (int size = 2; size <= max_size; size += 2) {
        add("size:" + std::to_string(size), {size, 5, 14});
    }
}

}  // namespace lockstep::shark
