#include "lockstep/src/render/reports/summary_views.hpp"

#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lockstep::detail {
namespace {

class JunitSuite {
public:
    // `verdict` is "failure", "error", "skipped", or empty for a pass.
    void add(std::string_view group, std::string_view name, const std::string& verdict = "",
             std::string_view message = "", std::string_view details = "") {
        ++counts_["tests"];
        ++counts_[verdict];
        cases_ += fmt::format(R"(    <testcase classname="{}" name="{}">)", escape_html(group),
                              escape_html(name));
        if (!verdict.empty()) {
            cases_ += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", verdict,
                                  escape_html(message.substr(0, message.find('\n'))),
                                  escape_html(details));
        }
        cases_ += "</testcase>\n";
    }

    std::string text(Seconds time, std::string_view output) {
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="lockstep" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
{}    <system-out>{}</system-out>
  </testsuite>
</testsuites>
)",
                           counts_["tests"], counts_["failure"], counts_["error"],
                           counts_["skipped"], time.count(), cases_, escape_html(output));
    }

private:
    std::map<std::string, int> counts_;
    std::string cases_;
};

}  // namespace

std::string summary_junit(const Summary& summary, std::string_view program) {
    JunitSuite suite;
    std::map<std::string, std::uint64_t> unfailed;  // their cases
    for (const Segment& segment : summary.segments)
        unfailed[segment.key.subject] += segment.tally.cases;
    for (const FiledFinding& filed : summary.findings) {
        const Finding& it = filed.finding;
        if (it.status == Status::fixed) continue;
        unfailed.erase(it.subject);
        suite.add(it.subject, filed.folder.filename().native(),
                  it.blames_oracle() ? "error" : "failure", headline(it),
                  filed_text(filed, program, false));
    }
    for (const auto& [subject, cases] : unfailed) {
        if (cases > 0 && std::ranges::count(summary.unchecked, subject) != 0) {
            suite.add(subject, "campaign", "error", "too little was checked");
        } else {
            suite.add(subject, "campaign", cases == 0 ? "skipped" : "", "no case was checked");
        }
    }
    for (const FolderContents& shard : summary.shards) {
        std::vector<std::string> errors = shard.problems;
        if (shard.state && shard.state->breakdown) errors.push_back(*shard.state->breakdown);
        if (errors.empty()) continue;
        suite.add("lockstep", shard.path.native(), "error", errors.front(), joined(errors, "\n"));
    }
    std::vector<std::string> output = summary.warnings;
    output.push_back(totals_line(summary));
    return suite.text(summary.time, joined(output, "\n"));
}

}  // namespace lockstep::detail
