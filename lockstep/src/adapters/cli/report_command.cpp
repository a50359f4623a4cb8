#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/property_folders.hpp"
#include "lockstep/src/render/reports/summary_views.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"

namespace lockstep::detail {
namespace {

int run_report(const Catalogue& /*catalogue*/, const Arguments& arguments) {
    std::vector<FolderContents> folders;
    std::vector<std::string> problems;
    std::vector<std::string> unstarted;
    bool anything_read = false;
    for (const std::string& path : arguments.positionals) {
        if (!std::filesystem::exists(path)) throw InputError(path_text(path) + ": no such folder");
        FolderContents folder = read_campaign(path);
        if (!folder.state && folder.problems.empty()) {
            unstarted.push_back(path_text(path) + " holds no campaign: it has no state.json");
            continue;
        }
        problems.insert(problems.end(), folder.problems.begin(), folder.problems.end());
        anything_read |= folder.state || !folder.findings.empty();
        folders.push_back(std::move(folder));
    }
    if (!anything_read) throw InputError(joined(problems.empty() ? unstarted : problems, "\n"));

    Summary summary = summarise(std::move(folders));
    find_missing_shards(summary);
    summary.warnings.insert(summary.warnings.end(), unstarted.begin(), unstarted.end());
    print_result(arguments.has("--json")
                     ? summary_json(summary)
                     : summary_text(summary, arguments.program, wants_colour(stdout)));
    for (const std::string& warning : summary.warnings) print_note("warning: " + warning);
    if (const auto page = arguments.text("--html")) {
        write_file(*page, summary_page(summary, arguments.program));
        print_note("wrote " + path_text(*page));
    }
    if (const auto file = arguments.text("--junit"))
        write_file(*file, summary_junit(summary, arguments.program));
    if (!problems.empty()) throw InputError(joined(problems, "\n"));
    return exit_code_for(summary);
}

}  // namespace

Command report_command() {
    return {.name = "report",
            .summary = "Show the totals and findings of a campaign, merging its shards",
            .usage = "DIR...",
            .options = {{"--html", "FILE", "Also write one self-contained page"},
                        junit_option,
                        json_option},
            .examples = {"report weekend", "report shards/* --html report.html"},
            .run = run_report};
}

}  // namespace lockstep::detail
