#include <lockstep/detail/hash.hpp>

#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/property_folders.hpp"
#include "lockstep/src/search/starts.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <set>

namespace lockstep::detail {
namespace {

int run_export(const Catalogue& catalogue, const Arguments& arguments) {
    const auto& words = arguments.positionals;
    const Subject& subject = require_subject(catalogue.subjects, words[0]);
    const std::string& name = subject.info().name;
    const Path out = arguments.text("--out").value_or("raw");
    const FolderContents stored = read_stored_cases({words.begin() + 1, words.end()});
    if (!takes_files(subject))
        throw InputError(name + " has no string or vector of bytes among its arguments");

    // A finding is named after its folder, and a case of the corpus after its bytes.
    std::vector<std::pair<Case, std::string>> cases;
    for (Choices& it : cases_for(subject.info(), stored.corpora))
        cases.emplace_back(std::move(it), "");
    for (const FiledFinding& it : stored.findings) {
        const Path folder = (it.folder / "").parent_path();
        if (it.finding.subject == name)
            cases.emplace_back(it.finding.input.source, folder.filename());
    }
    if (cases.empty()) throw InputError("found no case of " + name + " there");
    const auto files = contain(make_executor(subject, {}, generous_limits), [&] {
        return mapped(cases, [&](const auto& it) {
            return subject.file_of(build(subject, it.first).value());
        });
    });

    std::set<Path> written;
    int code = exit_code::nothing_found;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const std::string& finding = cases[i].second;
        if (!files[i] && !finding.empty()) {
            print_note(printable(finding) +
                       ": its input gives no such argument now, or is a sequence of cases");
            code = exit_code::bad_input;
        }
        if (!files[i]) continue;
        const Path file = finding.empty()
                              ? out / "corpus" / fmt::format("{:016x}", hash_text(0, *files[i]))
                              : out / "findings" / finding;
        make_folder(file.parent_path());
        write_new(*written.insert(file).first, *files[i]);
    }
    print_note(fmt::format("wrote {} to {}", counted(written.size(), "file"), path_text(out)));
    return code;
}

}  // namespace

Command export_command() {
    return {.name = "export",
            .summary = "Write a campaign's corpus and findings, or one finding, as raw files",
            .usage = "{SUBJECT} DIR...",
            .options = {{"--out", "DIR",
                         "Write to corpus/ and findings/ in this folder (default: raw)"}},
            .examples = {"export {name} overnight --out files"},
            .run = run_export};
}

}  // namespace lockstep::detail
