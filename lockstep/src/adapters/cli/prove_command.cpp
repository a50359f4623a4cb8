#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

// No more than was tried.
std::string scope_of(const SimulationInfo& game, const Proof& proof) {
    if (proof.parts.empty()) return "on every case of these families";
    return fmt::format("on every list of one or more of the {} given to explore",
                       counted(game.explored_moves, game.unit));
}

std::string proof_text(const SimulationInfo& game, EngineId engine, const Proof& proof,
                       Seconds took) {
    if (proof.counterexample) {
        const bool shortest = proof.families.empty();
        return finding_text(*proof.counterexample,
                            {.colour = wants_colour(stdout),
                             .in_full = true,
                             .remark = shortest ? "no shorter list of the moves explored fails"
                                                : "found among " + proof.families.back().name});
    }
    std::string text =
        fmt::format("{}: {} agrees with oracle {} ({})\n", game.name, game.engines[engine].name,
                    scope_of(game, proof), duration_text(took));
    for (std::size_t i = 0; i < proof.parts.size(); ++i) {
        const Exploration& part = proof.parts[i];
        text += fmt::format("  {}: {} and {}, through {} of oracle and engine states\n",
                            game.parts[i], counted(part.states, "state"),
                            counted(part.transitions, "transition"), counted(part.pairs, "pair"));
    }
    for (const FamilyInfo& family : proof.families) {
        text += fmt::format("  {}: {}\n", family.name, counted(family.count, "case"));
    }
    return printable(text);
}

// `states` and `transitions` are those of one part: the largest.
Json proof_json(const SimulationInfo& game, EngineId engine, const Proof& proof, Seconds took) {
    Json json = {{"game", game.name},
                 {"engine", game.engines[engine].name},
                 {"holds", !proof.counterexample},
                 {"scope", scope_of(game, proof)},
                 {"moves", proof.parts.empty() ? Json() : Json(game.explored_moves)},
                 {"states", nullptr},
                 {"transitions", nullptr},
                 {"cases", nullptr},
                 {"input", nullptr},
                 {"property", nullptr},
                 {"seconds", took.count()},
                 {"worst", nullptr}};
    if (!proof.parts.empty()) {
        const Exploration& largest =
            *std::ranges::max_element(proof.parts, {}, &Exploration::states);
        json["states"] = largest.states;
        json["transitions"] = largest.transitions;
    }
    std::uint64_t cases = 0;
    for (const FamilyInfo& family : proof.families) json["cases"] = cases += family.count;
    if (proof.counterexample) {
        json["input"] = proof.counterexample->input.text;
        json["property"] = proof.counterexample->check;
    }
    return json;
}

int run_prove(const Catalogue& catalogue, const Arguments& arguments) {
    const std::size_t jobs = arguments.jobs();
    Json proofs = Json::array();
    int code = exit_code::nothing_found;
    for (auto [subject, engines] :
         select(catalogue.subjects, arguments.positionals, arguments.text("--engine"))) {
        const Simulation& game = require_game(catalogue.games, subject->info().name);
        const SimulationInfo& info = game.info();
        if (engines.empty()) engines.push_back(oracle_id);
        const Executor executor = make_executor(game, engines, arguments.limits());
        for (const EngineId engine : engines) {
            const auto started = Clock::now();
            const Proof proof = prove(game, executor, engine, jobs, arguments.has("--deep"));
            const Seconds took = Clock::now() - started;
            if (proof.is_empty()) {
                print_note(
                    fmt::format("{}: skipped {}: it is not Explorable or has no moves to try, "
                                "and no family has a case at this depth",
                                info.name, info.engines[engine].name));
                continue;
            }
            if (proof.counterexample) code = std::max(code, exit_code_for(*proof.counterexample));
            proofs.push_back(proof_json(info, engine, proof, took));
            if (!arguments.has("--json")) print_result(proof_text(info, engine, proof, took));
            flush_results();
        }
    }
    if (proofs.empty()) throw InputError("there is nothing to prove");
    if (arguments.has("--json")) print_result(json_text({{"proofs", proofs}}));
    return code;
}

}  // namespace

Command prove_command() {
    return {
        .name = "prove",
        .summary = "Compare the engines with the oracle in every state, or on every small case",
        .usage = "[GAME...]",
        .options = {engines_option,
                    {"--deep", nullptr, "Take the larger families of cases, which need minutes"},
                    jobs_option,
                    {"--timeout", "T", "Time for one engine on one step or case (default: 2s)"},
                    {"--memory", "SIZE", "Memory for one worker (default: 512M)"},
                    json_option},
        .examples = {"prove {name}", "prove {name} --deep --engine {engine}"},
        .run = run_prove};
}

}  // namespace lockstep::detail
