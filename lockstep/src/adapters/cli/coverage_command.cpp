#include "lockstep/src/adapters/cli/command.hpp"
#include "lockstep/src/campaign/property_folders.hpp"
#include "lockstep/src/check/programs/runner.hpp"
#include "lockstep/src/search/guidance.hpp"
#include "lockstep/src/search/sources.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace lockstep::detail {
namespace {

// A worker that dies takes its counts with it, so the others then run again without that case.
void play_all(const Executor& executor, std::vector<Case> cases, Tally& tally) {
    const CheckPlan plan{engines_of_kind(executor.info(), EngineKind::real)};
    for (bool has_died = true; std::exchange(has_died, false);) {
        std::vector<Case> survivors;
        Tally own;
        Budget endless;
        const Source source = numbered(cases.size(), [&](std::uint64_t it) { return cases[it]; });
        for (Search search({executor, {source, plan}, cases.size()}, 0, endless);
             const auto outcome = search.next();) {
            own += outcome->tally;
            for (auto i = outcome->range.begin; i < outcome->range.end - (outcome->died ? 1 : 0);
                 ++i)
                survivors.push_back(cases[i]);
            has_died = has_died || outcome->died;
            if (outcome->died) add_count(tally.rejections, "died");
        }
        cases = std::move(survivors);
        if (!has_died) tally += {.cases = own.cases, .failed = own.failed};
    }
}

// gcov wants each file of counts beside the compiler's notes.
void link_notes(const Path& counts) {
    for (const Path& file : files_under(counts)) {
        Path notes = file;
        notes.replace_extension(".gcno");
        std::filesystem::create_symlink("/" / notes.lexically_relative(counts), notes);
    }
}

int run_coverage(const Catalogue& catalogue, const Arguments& arguments) {
    const FolderContents stored = read_stored_cases(arguments.positionals);
    if (!counts_line_coverage())
        throw InputError("this program counts no lines; compile and link it with --coverage");
    const auto gcovr = find_program("gcovr");
    if (!gcovr) throw InputError("gcovr is not on the PATH");
    const Path page =
        std::filesystem::absolute(arguments.text("--html").value_or("coverage/index.html"));
    make_folder(page.parent_path());

    // Apart from the counts that other runs have left in the build.
    Runner runner;
    const Path counts = runner.scratch() / "counts";
    setenv("GCOV_PREFIX", counts.c_str(), 1);
    unsetenv("GCOV_PREFIX_STRIP");
    Tally tally;
    for (const Subject* const subject : catalogue.subjects) {
        auto cases = mapped(cases_for(subject->info(), stored.corpora),
                            [](const Choices& it) { return Case(it); });
        for (const FiledFinding& it : stored.findings) {
            if (it.finding.subject == subject->info().name)
                cases.push_back(it.finding.input.source);
        }
        if (!cases.empty())
            play_all(make_executor(*subject, {}, arguments.limits(generous_limits)),
                     std::move(cases), tally);
    }
    unsetenv("GCOV_PREFIX");
    if (tally.cases == 0)
        throw InputError("no stored case of this program's properties ran to its end");
    link_notes(counts);

    std::vector<std::string> words = {*gcovr, "--print-summary", "--html-details=" + page.native(),
                                      counts};
    for (const std::string& filter :
         arguments.has("--filter") ? arguments.texts("--filter") : std::vector<std::string>{"/"})
        words.push_back("--filter=" + filter);
    words.insert(
        words.end(),
        {"--exclude=/usr/(local/)?(include|lib)/",
         R"(--exclude=/(.*/)?include/(c\+\+|gtest|gmock)/)",
         R"(--exclude=/(.*/)?lockstep/(detail/\w+\.hpp|src/.*|\w+\.hpp|gtest_adapter\.cpp|programs/.*)$)"});
    const RunRequest request{.invocation = {words},
                             .limits = {Seconds(3600), UINT64_MAX},
                             .folder = std::filesystem::current_path()};
    const RunResult run = runner.run(request);
    if (!run.succeeded())
        throw std::runtime_error("gcovr " + describe_ending(run, request) + '\n' +
                                 abridged(run.errors, 24));
    print_result(fmt::format("{} replayed, of which {} failed; {} died, and so counted no line\n{}",
                             counted(tally.cases, "case"), with_commas(tally.failed),
                             with_commas(sum_of(tally.rejections)), printable(run.output)));
    print_note("wrote " + path_text(page));
    return exit_code::nothing_found;
}

}  // namespace

Command coverage_command() {
    return {
        .name = "coverage",
        .summary = "Replay campaigns in a --coverage build, and have gcovr show the lines",
        .usage = "DIR...",
        .options = {{"--html", "FILE", "The first page to write (default: coverage/index.html)"},
                    {"--filter", "PATTERN", "Only these sources, as for gcovr; may be repeated",
                     true},
                    {"--timeout", "T", "Time for one case (default: 10s)"}},
        .examples = {"coverage overnight"},
        .run = run_coverage};
}

}  // namespace lockstep::detail
