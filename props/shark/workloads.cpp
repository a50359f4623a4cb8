#include "props/shark/grids.hpp"
#include "props/shark/parts.hpp"

namespace lockstep::shark {
namespace {

struct Mix {
    const char* name;
    int size;
    int colours;
    int percent;  // of black cells, and of rainbows
};

// Enough grids that the branch predictor cannot learn them.
std::vector<Case> grids_of(Mix mix) {
    Random random(1);
    std::vector<Case> cases(mix.size == max_size ? 256 : 4096);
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
    for (const Mix mix : {Mix{"20-mixed", 20, 5, 14},
                          {"20-sparse", 20, 5, 5},
                          {"20-dense", 20, 3, 20},
                          {"20-plain", 20, 5, 0},
                          {"8-mixed", 8, 4, 15},
                          {"5-mixed", 5, 3, 15}}) {
        game.workload(mix.name, [mix] { return grids_of(mix); });
    }
}

}  // namespace lockstep::shark
