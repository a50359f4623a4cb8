#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/search/hunt.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

// Each attempt to shrink a hang costs a whole timeout.
constexpr Limits mutants_limits{.timeout = Seconds(0.5)};
constexpr Seconds mutants_time{5};
// The baseline's survivors would otherwise take most of the run.
constexpr Seconds most_uniform_time{1};

struct Settings {
    std::uint64_t seed;
    std::uint64_t seeds;
    HuntBudget budget;
    Limits limits;
    bool shrinks;
};

// The worst of each figure, over the seeds.
struct Score {
    bool caught = true;
    std::uint64_t cases = 0;
    Seconds time{0};
    std::vector<std::size_t> sizes;  // of each seed's shrunk input
    std::uint64_t shrink_runs = 0;
    // For the first seed.
    std::uint64_t first_caught_in = 0;
    std::string input;

    std::size_t size() const { return *std::ranges::max_element(sizes); }
};

Score score(const ErasedGame& game, EngineId mutant, const Settings& settings,
            std::optional<Focus> focus) {
    Score worst;
    for (std::uint64_t i = 0; i < settings.seeds && worst.caught; ++i) {
        const Schedule schedule(game, settings.seed + i, focus);
        HuntBudget budget = settings.budget;
        if (focus) budget.time = std::min(budget.time, most_uniform_time);
        const Hunt result = hunt(game, schedule, mutant, budget, settings.limits);
        worst.caught = result.failure.has_value();
        worst.cases = std::max(worst.cases, result.cases);
        worst.time = std::max(worst.time, result.time);
        if (!result.failure) break;
        Shrunk shrunk{generate_contained(game, schedule, result.cases - 1), *result.failure};
        if (settings.shrinks) {
            shrunk = shrink_failure(game, shrunk.input, shrunk.failure, settings.limits);
        }
        worst.sizes.push_back(game.size(shrunk.input));
        worst.shrink_runs = std::max(worst.shrink_runs, shrunk.runs);
        if (i != 0) continue;
        worst.first_caught_in = result.cases - 1;
        worst.input = game.print(shrunk.input);
    }
    return worst;
}

struct Trial {
    Score mix;
    std::optional<Score> uniform;  // if the game has such a generator
    std::vector<std::string> checks;
};

Trial try_mutant(const ErasedGame& game, EngineId mutant, const Settings& settings,
                 bool with_baseline) {
    Trial trial{score(game, mutant, settings, std::nullopt), std::nullopt, {}};
    if (with_baseline && !Schedule(game, 0, Focus::uniform).empty()) {
        trial.uniform = score(game, mutant, settings, Focus::uniform);
    }
    if (trial.mix.caught) {
        trial.checks = properties_failed(game, Schedule(game, settings.seed), mutant,
                                         trial.mix.first_caught_in, settings.limits);
    }
    return trial;
}

Json score_json(const Score& it) {
    return {{"caught", it.caught},
            {"cases", it.cases},
            {"seconds", it.time.count()},
            {"size", it.caught ? Json(it.size()) : Json()},
            {"sizes", it.sizes},
            {"shrink_runs", it.shrink_runs},
            {"input", it.caught ? Json(it.input) : Json()}};
}

Json trial_json(const GameInfo& game, EngineId mutant, const Trial& trial) {
    Json json = {{"game", game.name}, {"name", mutant_name(game.engines[mutant])}};
    json.update(score_json(trial.mix));
    json["description"] = game.engines[mutant].options.description;
    json["checks"] = trial.checks;
    json["uniform"] = trial.uniform ? score_json(*trial.uniform) : Json();
    return json;
}

std::vector<std::string> trial_row(const EngineInfo& mutant, const Trial& trial) {
    std::vector<std::string> row = {mutant_name(mutant)};
    for (const std::optional<Score>& it : {std::optional(trial.mix), trial.uniform}) {
        row.push_back(it ? (it->caught ? "" : "over ") + with_commas(it->cases) : "-");
        row.push_back(it ? duration_text(it->time) : "-");
        row.push_back(it && it->caught ? with_commas(it->size()) : "-");
    }
    row.push_back(trial.mix.caught ? joined(trial.checks) : "SURVIVED");
    return row;
}

std::vector<EngineId> mutants_of(const Target& target, const Arguments& arguments) {
    if (!arguments.has("--engine")) return engines_of_kind(target.game->info(), EngineKind::mutant);
    const auto& engines = target.game->info().engines;
    if (target.engines.empty() || engines[target.engines[0]].kind != EngineKind::mutant) {
        throw InputError("--engine must name a mutant here, as mutant:NAME; `list` shows them");
    }
    return target.engines;
}

int run_mutants(const Games& games, const Arguments& arguments) {
    const auto cases = arguments.count("--cases", 1);
    const Settings settings{
        arguments.seed(),
        arguments.count("--seeds", 1).value_or(1),
        {cases.value_or(UINT64_MAX),
         arguments.duration("--time").value_or(cases ? Seconds::max() : mutants_time)},
        arguments.limits(mutants_limits),
        !arguments.has("--no-shrink")};
    const auto targets = select_targets(games, arguments.positionals, arguments.text("--engine"));
    print_note(fmt::format("seed {}", settings.seed));

    Json results = Json::array();
    std::uint64_t survivors = 0;
    LiveLine progress;
    for (const Target& target : targets) {
        const GameInfo& game = target.game->info();
        std::vector<std::vector<std::string>> rows = {
            {game.name, "cases", "time", "size", "uniform: cases", "time", "size", "caught by"}};
        for (const EngineId mutant : mutants_of(target, arguments)) {
            if (progress.due()) progress.show(game.name + ' ' + game.engines[mutant].name);
            const Trial trial =
                try_mutant(*target.game, mutant, settings, !arguments.has("--no-uniform"));
            survivors += trial.mix.caught ? 0 : 1;
            results.push_back(trial_json(game, mutant, trial));
            rows.push_back(trial_row(game.engines[mutant], trial));
        }
        if (rows.size() > 1 && !arguments.has("--json"))
            print_result(table(rows, "lrrrrrrl") + '\n');
        flush_results();
    }
    if (results.empty()) throw InputError("there are no mutants to catch");
    print_result(arguments.has("--json")
                     ? json_text({{"seed", std::to_string(settings.seed)}, {"mutants", results}})
                     : fmt::format("{} of {} caught\n", results.size() - survivors,
                                   counted(results.size(), "mutant")));
    return survivors == 0 ? exit_code::nothing_found : exit_code::finding;
}

}  // namespace

Command mutants_command() {
    return {.name = "mutants",
            .summary = "Show how soon each planted bug is caught, and how small its input gets",
            .usage = "[GAME...]",
            .fewest_positionals = 0,
            .most_positionals = any_number,
            .options = {seed_option,
                        {"--seeds", "N", "Try N seeds from S on, and show the worst figures"},
                        {"--engine", "mutant:NAME", "Try this mutant alone"},
                        {"--cases", "N", "A mutant survives after this many cases"},
                        {"--time", "T", "Or after this long (default: 5s, without --cases)"},
                        {"--no-uniform", nullptr, "Leave out the baseline of uniform cases"},
                        {"--no-shrink", nullptr, "Give the sizes of the cases as they were found"},
                        {"--timeout", "T", "Time for one mutant on one case (default: 500ms)"},
                        memory_option,
                        json_option},
            .examples = {"mutants shark", "mutants --seed 1 --seeds 20"},
            .run = run_mutants};
}

}  // namespace lockstep::detail
