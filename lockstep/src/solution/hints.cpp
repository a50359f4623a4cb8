#include "lockstep/src/solution/hints.hpp"

#include "lockstep/src/solution/source_text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <sstream>

namespace lockstep::detail {
namespace {

using Hint = std::optional<std::string>;

Hint debug_text(const Subject& subject, const Witness& witness) {
    const RunResult& run = witness.trial.run;
    if (subject.options().ignore_debug) return std::nullopt;
    if (witness.trial.verdict == Verdict::output_limit) {
        return "If that output is debug text, remove it, or add --ignore-debug to compare only the "
               "last tokens.";
    }
    if (witness.trial.verdict != Verdict::wrong_answer ||
        !ends_with_tokens(witness.sample.expected, run.output)) {
        return std::nullopt;
    }
    return "The last tokens are right, but debug text precedes them, and a judge would refuse it. "
           "Remove it, or add --ignore-debug to compare only the last tokens.";
}

// Python, Node.js and Java each name the missing file in their own way.
std::optional<std::string> file_missed(const std::string& errors) {
    std::istringstream lines(errors);
    for (std::string line; std::getline(lines, line);) {
        constexpr std::string_view java = "FileNotFoundException: ";
        if (const std::size_t at = line.find(java); at != std::string::npos) {
            return line.substr(at + java.size(), line.rfind(" (") - at - java.size());
        }
        const std::size_t open = line.find('\'', line.find("o such file or directory"));
        const std::size_t close = line.rfind('\'');
        if (open < close) return line.substr(open + 1, close - open - 1);
    }
    return std::nullopt;
}

// Supplying the file is the test: a name in the source may be unused, or behind ONLINE_JUDGE.
bool changes_outcome(const Subject& subject, const Witness& witness, const std::string& name) {
    RunRequest request = subject.request(witness.sample);
    request.input_name = name;
    const Trial trial =
        subject.judge(witness.sample, Build::plain, subject.runner().run_alone(request));
    if (!trial.failed() || trial.verdict != witness.trial.verdict) return true;
    // Output that differs anyway, such as uninitialised memory, shows nothing.
    return trial.run.succeeded() && trial.run.output != witness.trial.run.output &&
           subject.runner().run_alone(request).output == trial.run.output;
}

Hint local_file(const Subject& subject, const Witness& witness) {
    if (witness.build() == Build::sanitized) return std::nullopt;
    auto missed = file_missed(witness.trial.run.errors);
    if (missed) missed = subject.runner().within_run_folder(*missed);
    std::vector<std::string> names = files_opened_by(subject.program().source);
    if (missed) names.insert(names.begin(), *missed);
    // The usual name, for when the source is unknown. A timeout is too dear to repeat on a guess.
    if (witness.trial.verdict != Verdict::timeout) names.emplace_back("input.txt");
    names.resize(std::min<std::size_t>(names.size(), 4));

    for (const std::string& name : names) {
        if (name == subject.options().input_name) continue;
        if (stays_in_folder(name) && changes_outcome(subject, witness, name)) {
            return fmt::format(
                "The program seems to read the local file {0} instead of standard input, and a "
                "judge has no such file. Remove that line, or add --input-name {0} to supply each "
                "input under that name.",
                excerpt(name, 200));
        }
    }
    for (const std::string& name : names) {
        if (stays_in_folder(name) || (witness.sample.size > 1 && name != missed)) continue;
        return fmt::format(
            "The program seems to read the local file {}, which is outside its working folder and "
            "so beyond the reach of --input-name. Make it read standard input.",
            excerpt(name, 200));
    }
    return std::nullopt;
}

Hint output_file(const Witness& witness) {
    if (witness.trial.run.file_written.empty()) return std::nullopt;
    return fmt::format(
        "The program printed nothing, but wrote the file {}. The answer must go to standard "
        "output.",
        excerpt(witness.trial.run.file_written));
}

Hint exit_status(const Witness& witness) {
    const RunResult& run = witness.trial.run;
    if (witness.trial.verdict != Verdict::crash || run.ending != Ending::exited ||
        !same_tokens(witness.sample.expected, run.output)) {
        return std::nullopt;
    }
    return "The answer is right, but a judge counts any exit status other than 0 as a crash.";
}

Hint undefined_behaviour(const Subject& subject, const Witness& witness) {
    if (!subject.program().sanitized || witness.build() == Build::sanitized) return std::nullopt;
    const auto report = subject.try_alone(witness.sample, Build::sanitized).report;
    if (!report) return std::nullopt;
    return fmt::format("On this input the sanitizers find undefined behaviour at {}",
                       describe(*report, subject.program().source_name));
}

}  // namespace

bool stays_in_folder(const std::string& name) {
    const std::filesystem::path path(name);
    constexpr std::size_t longest_name = 255;
    return name.size() <= longest_name && path.is_relative() && path.has_filename() &&
           path.filename() != "." && std::ranges::find(path, "..") == path.end();
}

std::vector<std::string> hints_for(const Subject& subject, const Witness& witness,
                                   Verdict verdict) {
    // An experiment on a flaky program proves nothing.
    const Hint file = verdict == Verdict::flaky ? std::nullopt : local_file(subject, witness);
    std::vector<std::string> hints;
    for (const Hint& hint : {file, output_file(witness), debug_text(subject, witness),
                             exit_status(witness), undefined_behaviour(subject, witness)}) {
        if (hint) hints.push_back(*hint);
    }
    return hints;
}

}  // namespace lockstep::detail
