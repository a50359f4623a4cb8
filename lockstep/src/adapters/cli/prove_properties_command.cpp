#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/campaign.hpp"
#include "lockstep/src/campaign/proof_plan.hpp"
#include "lockstep/src/render/reports/proof_views.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

void show_proofs(const Summary& summary, const Arguments& arguments) {
    Json proofs = Json::array();
    const CampaignState& state = *summary.shards.front().state;
    for (const ProofSummary& it : summary.proofs) {
        const SegmentKey& key = summary.segments[it.segment].key;
        if (std::ranges::none_of(
                state.active, [&](std::size_t index) { return state.segments[index].key == key; }))
            continue;
        proofs.push_back(proof_json(summary, it));
        if (arguments.has("--json")) continue;
        print_result(proof_text(summary, it));
        if (const FiledFinding* const filed = finding_of(summary, key.subject))
            print_result(filed_text(*filed, arguments.program, wants_colour(stdout)));
    }
    if (arguments.has("--json")) print_result(json_text({{"proofs", proofs}}));
    if (const auto page = arguments.text("--html")) {
        write_file(*page, summary_page(summary, arguments.program));
        print_note("wrote " + path_text(*page));
    }
}

int run_proofs(const Catalogue& catalogue, const Arguments& arguments) {
    RunSettings settings{
        .engine = {},
        .time = arguments.duration("--time").value_or(Seconds::max()),
        .jobs = arguments.jobs(),
        .counts_failures = arguments.has("--html") || arguments.has("--keep-going"),
        .limits = [&](const Limits& own) { return arguments.limits(own); }};
    const auto shard = arguments.shard();
    if (shard && shard->count > 1 && !arguments.has("--dir"))
        throw InputError("--shard needs --dir, so that `report` can add the shards up");
    if (const auto page = arguments.text("--html")) require_writable(*page);
    std::vector<Selected> selected;
    std::vector<std::string> refusals;
    for (const Selected& it : select(catalogue.subjects, arguments.positionals, std::nullopt)) {
        if (auto refusal = plan_proof(it, arguments.count("--up-to", 0, most_up_to),
                                      shard.value_or(Shard()), settings)) {
            refusals.push_back(std::move(*refusal));
        } else {
            selected.push_back(it);
        }
    }
    if (selected.empty() || (!refusals.empty() && !arguments.positionals.empty()))
        throw InputError(joined(refusals, "\n"));

    defer_interrupts();
    exit_if_slow_to_stop();
    Store store({arguments.text("--dir"), std::nullopt, shard, true});
    store.state().takes_all = arguments.positionals.empty();
    store.state().wanted_cases.reset();
    const int code = run_campaign(catalogue.subjects, selected, settings, store,
                                  [&](const Summary& it) { show_proofs(it, arguments); });
    for (const std::string& it : refusals) print_note(it);
    return code == exit_code::nothing_found && !refusals.empty() ? exit_code::bad_input : code;
}

}  // namespace

Command prove_properties_command() {
    return {
        .name = "prove",
        .summary = "Check every case of a property",
        .usage = "[{SUBJECT}...]",
        .options = {{"--up-to", "N",
                     "Give lists, strings, trees and runs of operations at most N items"},
                    jobs_option,
                    {"--dir", "DIR", "Save progress in this folder, or resume it"},
                    {"--shard", "I/N", "Take one of N parts; I counts from 0"},
                    {"--time", "T", "Stop after this long, without a proof"},
                    {"--keep-going", nullptr, "Go on after a failure, and count them all"},
                    {"--html", "FILE", "Do that, and plot errors and failures against the input"},
                    {"--timeout", "T", "Time for one run of one case (default: 2s)"},
                    memory_option,
                    json_option},
        .examples = {"prove {name}", "prove {name} --up-to 4",
                     "prove {name} --shard 0/8 --dir shards/0"},
        .run = run_proofs};
}

}  // namespace lockstep::detail
