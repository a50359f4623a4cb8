#include "lockstep/src/simulation/simulation.hpp"

#include "lockstep/src/support/text.hpp"

#include <stdexcept>

namespace lockstep::detail {
namespace {

[[noreturn]] void refuse(const SubjectInfo& game, const std::string& problem) {
    throw std::invalid_argument("game '" + game.name + "' " + problem);
}

void require_distinct(const SubjectInfo& game, const char* kind, std::vector<std::string> names) {
    std::ranges::sort(names);
    if (const auto twin = std::ranges::adjacent_find(names); twin != names.end()) {
        refuse(game, std::string("has two ") + kind + " named '" + *twin + "'");
    }
}

}  // namespace

void complete(SimulationInfo& game) {
    if (game.engines.size() < 2) refuse(game, "has no engine to compare with its oracle");
    if (std::ranges::none_of(game.generators,
                             [](const auto& one) { return one.options.weight > 0; })) {
        refuse(game, "needs a generator with a weight above 0");
    }
    if (game.workloads.empty()) game.workloads = {"generated"};
    game.checks = {checks::agreement, checks::answer, checks::crash, checks::hang, checks::memory};
    game.checks.insert(game.checks.end(), game.invariants.begin(), game.invariants.end());
    game.checks.insert(game.checks.end(), game.relations.begin(), game.relations.end());
    require_distinct(game, "checks", game.checks);
    require_distinct(game, "engines", mapped(game.engines, &EngineInfo::name));
}

Subjects subjects_of(const Games& games) {
    return mapped(games, [](const AnyGame& it) -> const Subject* { return &it.simulation(); });
}

const Simulation& require_game(const Games& games, std::string_view name) {
    return static_cast<const Simulation&>(require_subject(subjects_of(games), name));
}

}  // namespace lockstep::detail
