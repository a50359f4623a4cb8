#include "lockstep/src/cli/command.hpp"
#include "lockstep/src/report/summary_page.hpp"
#include "lockstep/src/report/summary_text.hpp"
#include "lockstep/src/text/terminal.hpp"

#include <fmt/core.h>

namespace lockstep::detail {
namespace {

int run_report(const Games& /*games*/, const Arguments& arguments) {
    std::vector<FolderContents> folders;
    std::vector<std::string> problems;
    bool anything_read = false;
    for (const std::string& path : arguments.positionals) {
        FolderContents& folder = folders.emplace_back(read_folder(path));
        if (!folder.state && folder.problems.empty()) {
            throw InputError(fmt::format("{} holds no campaign: {}", path_text(path),
                                         std::filesystem::exists(path)
                                             ? "it has no state.json"
                                             : "there is no such folder"));
        }
        folder.running = is_running(path);
        problems.insert(problems.end(), folder.problems.begin(), folder.problems.end());
        anything_read |= folder.state || !folder.findings.empty();
    }
    if (!anything_read) throw InputError(joined(problems, "\n"));

    const Summary summary = summarise(std::move(folders));
    print_result(arguments.has("--json")
                     ? summary_json(summary)
                     : summary_text(summary, arguments.program, wants_colour(stdout)));
    for (const std::string& warning : summary.warnings) print_note("warning: " + warning);
    if (const auto page = arguments.text("--html")) {
        write_file(*page, summary_page(summary, arguments.program));
        print_note("wrote " + path_text(*page));
    }
    if (!problems.empty()) throw InputError(joined(problems, "\n"));
    return exit_code_for(summary);
}

}  // namespace

Command report_command() {
    return {.name = "report",
            .summary = "Show the totals and findings of a campaign, merging its shards",
            .usage = "DIR...",
            .fewest_positionals = 1,
            .most_positionals = any_number,
            .options = {{"--html", "FILE", "Also write one self-contained page"}, json_option},
            .examples = {"report weekend", "report shards/* --html report.html"},
            .run = run_report};
}

}  // namespace lockstep::detail
