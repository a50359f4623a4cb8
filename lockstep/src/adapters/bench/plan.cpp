#include "lockstep/src/adapters/bench/plan.hpp"

#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace lockstep::detail::bench {
namespace {

class Filter {
public:
    explicit Filter(const std::string& text) : negated_(text.starts_with('-')) {
        try {
            pattern_.assign(text.empty() || text == "all" ? "." : text.substr(negated_ ? 1 : 0),
                            std::regex::extended);
        } catch (const std::regex_error&) {
            throw InputError(fmt::format(
                "--benchmark_filter: found {}, expected a regular expression", excerpt(text)));
        }
    }

    bool matches(const std::string& name) const {
        return std::regex_search(name, pattern_) != negated_;
    }

private:
    bool negated_;
    std::regex pattern_;
};

std::vector<Entrant> every_entrant(const GameInfo& game) {
    std::vector<Entrant> entrants = {{oracle_id, game.engines[oracle_id].name}};
    for (const EngineId engine : engines_of_kind(game, EngineKind::real)) {
        const std::string& alias = game.engines[engine].options.alias;
        if (!alias.empty() && engine_named(game, alias) == engine) {
            entrants.push_back({engine, alias});
        }
        entrants.push_back({engine, game.engines[engine].name});
    }
    return entrants;
}

}  // namespace

std::vector<Heat> matching_heats(const Games& games, const std::string& filter) {
    const Filter wanted(filter);
    std::vector<Heat> heats;
    for (const AnyGame& any : games) {
        const GameInfo& game = any.erased().info();
        for (std::size_t workload = 0; workload < game.workloads.size(); ++workload) {
            Heat heat{&any.erased(), workload, {}};
            for (const Entrant& entrant : every_entrant(game)) {
                if (wanted.matches(heat.benchmark_name(entrant))) heat.entrants.push_back(entrant);
            }
            if (!heat.entrants.empty()) heats.push_back(std::move(heat));
        }
    }
    if (heats.empty()) {
        throw InputError(filter.empty() ? "no game has a workload"
                                        : fmt::format("no benchmark matches {}; see "
                                                      "--benchmark_list_tests",
                                                      excerpt(filter)));
    }
    return heats;
}

std::vector<Heat> against_oracle(std::vector<Heat> heats) {
    for (Heat& heat : heats) {
        std::set<EngineId> engines = {oracle_id};
        for (const Entrant& entrant : heat.entrants) engines.insert(entrant.engine);
        heat.entrants.clear();
        for (const EngineId engine : engines) {
            heat.entrants.push_back({engine, heat.game->info().engines[engine].name});
        }
    }
    return heats;
}

}  // namespace lockstep::detail::bench
