#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/campaign.hpp"
#include "lockstep/src/campaign/property_folders.hpp"
#include "lockstep/src/render/reports/summary_views.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

struct Selection {
    std::vector<std::string> names;
    std::optional<std::string> engine;
};

// Unless the user names subjects, a resumed campaign keeps those that were named, and its engine.
Selection selection_for(const Subjects& subjects, const Arguments& arguments,
                        const CampaignState& state) {
    Selection selection{arguments.positionals, arguments.text("--engine")};
    if (!selection.names.empty()) return selection;
    for (const std::size_t segment : state.active) {
        const SegmentKey& key = state.segments[segment].key;
        if (!state.takes_all && subject_named(subjects, key.subject) == nullptr) {
            throw InputError(fmt::format("this build lacks the folder's {} {}; name those to run",
                                         state.segments[segment].words.subject,
                                         excerpt(key.subject)));
        }
        if (!state.takes_all) selection.names.push_back(key.subject);
        if (!arguments.has("--engine")) selection.engine = key.engine;
    }
    return selection;
}

std::vector<StoredCorpus> imported_corpora(const Arguments& arguments) {
    std::vector<StoredCorpus> corpora;
    for (const std::string& path : arguments.texts("--corpus")) {
        FolderContents folder = read_campaign(path);
        if (!folder.problems.empty()) throw InputError(joined(folder.problems, "\n"));
        if (folder.corpora.empty()) {
            throw InputError(fmt::format("--corpus: {} is not the folder of a guided campaign",
                                         path_text(path)));
        }
        std::ranges::move(folder.corpora, std::back_inserter(corpora));
    }
    return corpora;
}

int run_fuzz(const Catalogue& catalogue, const Arguments& arguments) {
    const auto cases = arguments.count("--cases", 1);
    RunSettings settings{
        .engine = {},
        .time = arguments.duration("--time").value_or(cases ? Seconds::max() : usual_campaign_time),
        .jobs = arguments.jobs(),
        .keep_going = arguments.has("--keep-going"),
        .may_guide = !arguments.has("--no-guidance"),
        .imported = imported_corpora(arguments),
        .starts = StartFiles({arguments.texts("--seeds"), arguments.texts("--dict")}),
        .limits = [&](const Limits& own) { return arguments.limits(own); }};
    // Bad values and wrong names are refused before any folder is made.
    arguments.limits();
    const auto named =
        select(catalogue.subjects, arguments.positionals, arguments.text("--engine"));
    if (arguments.has("--seeds") &&
        std::ranges::none_of(named, [](const Selected& it) { return takes_files(*it.subject); }))
        throw InputError(
            "--seeds needs a property with a string or a vector of bytes among its arguments");

    defer_interrupts();
    exit_if_slow_to_stop();
    Store store({arguments.text("--dir"), arguments.count("--seed"), arguments.shard()});
    if (const auto file = arguments.text("--junit")) require_writable(*file);
    const Selection selection = selection_for(catalogue.subjects, arguments, store.state());
    const auto selected = select(catalogue.subjects, selection.names, selection.engine);
    settings.engine = selection.engine;
    store.state().takes_all = selection.names.empty();
    store.state().wanted_cases = cases;
    print_note(fmt::format("seed {}, {} {}", store.state().seed,
                           store.resumed() ? "resuming" : "saving in",
                           path_text(store.contents().path)));

    return run_campaign(catalogue.subjects, selected, settings, store, [&](const Summary& summary) {
        if (arguments.has("--json")) {
            print_result(summary_json(summary));
        } else if (!summary.broke_down || !summary.findings.empty()) {
            print_result(summary_text(summary, arguments.program, wants_colour(stdout)));
        }
        if (const auto file = arguments.text("--junit"))
            write_file(*file, summary_junit(summary, arguments.program));
    });
}

}  // namespace

Command fuzz_command() {
    return {
        .name = "fuzz",
        .summary = "Run a campaign: check generated cases, and save what fails",
        .usage = "[{SUBJECT}...]",
        .options =
            {{"--time", "T", "Stop after this long (default: 10s, without --cases)"},
             {"--cases", "N", "Stop at this many cases of each {subject}, over all shards"},
             {"--seed", "S", "The seed (default: the folder's, or a fresh one)"},
             jobs_option,
             {"--shard", "I/N", "Take every Nth case, from number I; I counts from 0"},
             {"--dir", "DIR", "The folder to start or resume (default: a new one)"},
             engines_option,
             {"--keep-going", nullptr, "Go on after a failure"},
             {"--no-guidance", nullptr, "Ignore instrumentation and targets"},
             {"--corpus", "DIR", "Also start from this campaign's corpus; may be repeated", true},
             {"--seeds", "DIR", "Also start from the files in this folder; may be repeated", true},
             {"--dict", "FILE", "Put this dictionary's words in strings; may be repeated", true},
             {"--timeout", "T", "Time for one run of one case (default: 2s)"},
             memory_option,
             junit_option,
             json_option},
        .examples = {"fuzz --time 10m", "fuzz {name} --engine {mutant}",
                     "fuzz --time 2d --keep-going --dir weekend",
                     "fuzz --seed 7 --cases 1000000 --shard 0/8 --dir shards/0"},
        .run = run_fuzz};
}

}  // namespace lockstep::detail
