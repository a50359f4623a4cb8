#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/simulation/mutant_score.hpp"
#include "lockstep/src/subject/catalogue.hpp"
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

struct ScoreCard {
    Score mix;
    std::optional<Score> uniform;  // if the game has such a generator
    std::vector<std::string> checks;
};

ScoreCard try_mutant(const Executor& executor, EngineId mutant, ScoreSettings settings,
                     bool with_baseline) {
    ScoreCard card{score_mutant(executor, mutant, settings), std::nullopt, {}};
    if (card.mix.caught)
        card.checks = checks_failed(executor, mutant, settings.seed, *card.mix.first);
    settings.focus = Focus::uniform;
    settings.time = std::min(settings.time, most_uniform_time);
    if (with_baseline && !Schedule(executor.info(), 0, settings.focus).empty()) {
        card.uniform = score_mutant(executor, mutant, settings);
    }
    return card;
}

Json score_json(const Score& it) {
    return {{"caught", it.caught},
            {"cases", it.cases},
            {"seconds", it.time.count()},
            {"size", it.caught ? Json(std::ranges::max(it.sizes)) : Json()},
            {"sizes", it.sizes},
            {"shrink_runs", it.shrink_runs},
            {"input", it.caught ? Json(it.first->finding.input.text) : Json()}};
}

Json card_json(const SubjectInfo& game, EngineId mutant, const ScoreCard& card) {
    Json json = {{"game", game.name}, {"name", mutant_name(game.engines[mutant])}};
    json.update(score_json(card.mix));
    json["description"] = game.engines[mutant].options.description;
    json["checks"] = card.checks;
    json["uniform"] = card.uniform ? score_json(*card.uniform) : Json();
    return json;
}

std::vector<std::string> card_row(const EngineInfo& mutant, const ScoreCard& card) {
    std::vector<std::string> row = {mutant_name(mutant)};
    for (const std::optional<Score>& it : {std::optional(card.mix), card.uniform}) {
        row.push_back(it ? (it->caught ? "" : "over ") + with_commas(it->cases) : "-");
        row.push_back(it ? duration_text(it->time) : "-");
        row.push_back(it && it->caught ? with_commas(std::ranges::max(it->sizes)) : "-");
    }
    row.push_back(card.mix.caught ? joined(card.checks) : "SURVIVED");
    return row;
}

std::vector<EngineId> mutants_of(const Selected& chosen, const Arguments& arguments) {
    if (!arguments.has("--engine"))
        return engines_of_kind(chosen.subject->info(), EngineKind::mutant);
    const auto& engines = chosen.subject->info().engines;
    if (chosen.engines.empty() || engines[chosen.engines[0]].kind != EngineKind::mutant) {
        throw InputError("--engine must name a mutant here, as mutant:NAME; `list` shows them");
    }
    return chosen.engines;
}

int run_mutants(const Catalogue& catalogue, const Arguments& arguments) {
    const auto cases = arguments.count("--cases", 1);
    const ScoreSettings settings{
        arguments.seed(), arguments.count("--seeds", 1).value_or(1), cases.value_or(UINT64_MAX),
        arguments.duration("--time").value_or(cases ? Seconds::max() : mutants_time),
        !arguments.has("--no-shrink")};
    const Limits limits = arguments.limits(mutants_limits);
    const auto selected =
        select(catalogue.subjects, arguments.positionals, arguments.text("--engine"));
    print_note(fmt::format("seed {}", settings.seed));

    Json results = Json::array();
    std::uint64_t survivors = 0;
    LiveLine progress;
    for (const Selected& chosen : selected) {
        const SubjectInfo& game = chosen.subject->info();
        std::vector<std::vector<std::string>> rows = {
            {game.name, "cases", "time", "size", "uniform: cases", "time", "size", "caught by"}};
        const std::vector<EngineId> mutants = mutants_of(chosen, arguments);
        const Executor executor = make_executor(*chosen.subject, mutants, limits);
        for (const EngineId mutant : mutants) {
            if (progress.due()) progress.show(game.name + ' ' + game.engines[mutant].name);
            const ScoreCard card =
                try_mutant(executor, mutant, settings, !arguments.has("--no-uniform"));
            survivors += card.mix.caught ? 0 : 1;
            results.push_back(card_json(game, mutant, card));
            rows.push_back(card_row(game.engines[mutant], card));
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
            .examples = {"mutants {name}", "mutants --seed 1 --seeds 20"},
            .run = run_mutants};
}

}  // namespace lockstep::detail
