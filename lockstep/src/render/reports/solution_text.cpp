#include "lockstep/src/render/reports/solution_text.hpp"

#include "lockstep/src/render/reports/frames_text.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

std::string section(std::string_view title, std::string_view body) {
    return fmt::format("\n{}\n{}", title, indented(body.empty() ? "(nothing)" : body));
}

std::string headline(const Subject& subject, Verdict verdict, const Witness& witness) {
    const Trial& trial = witness.trial;
    std::string what = "the program " + describe_ending(trial.run, subject.limits());
    if (trial.verdict == Verdict::wrong_answer) {
        what = fmt::format("expected {}, got {}", excerpt(witness.sample.expected),
                           excerpt(trial.run.output));
    } else if (trial.report) {
        what = describe(*trial.report, subject.program().source_name);
    }
    if (verdict == Verdict::flaky) what += "; on another run of the same input it was right";
    return fmt::format("{}: {}", name_of(verdict), what);
}

std::string source_line(const Program& program, int number) {
    const std::vector<std::string_view> lines = lines_of(program.source);
    if (number < 1 || number > std::ssize(lines)) return {};
    return fmt::format("  {} | {}", number,
                       abridged(lines[static_cast<std::size_t>(number - 1)], 1));
}

// The end of the play matters most: that is where a shrunk input goes wrong.
std::string correct_play(const ErasedGame& game, const Sample& sample, bool colour) {
    constexpr std::size_t most_frames = 100'000;
    constexpr std::size_t most_tiles = 2'000;
    const std::vector<Scene> film = game.film(oracle_id, sample.input, most_frames);
    if (film.size() < 2 || film.size() > most_frames) return {};
    const std::vector<Scene> scenes = without_repeats(film);
    std::size_t tiles = 50;  // a caption takes room too
    for (const Panel& panel : scenes.front().picture.panels) tiles += panel.tiles.size();
    const std::size_t shown = std::min(scenes.size(), 2 * most_tiles / tiles);
    if (shown == 0) return {};
    return section(shown == scenes.size() ? "the correct play" : "the end of the correct play",
                   storyboard(std::span(scenes).last(shown), colour));
}

std::string shrinking_line(const Inquiry& inquiry) {
    const Counterexample& example = *inquiry.counterexample;
    const std::size_t size = example.witness.sample.size;
    return fmt::format("  {} tried, seed {}; {} in {}{}\n", counted(inquiry.search.cases, "input"),
                       inquiry.seed,
                       size == example.original_size
                           ? fmt::format("size {}, and no smaller one found", with_commas(size))
                           : fmt::format("shrunk from size {} to {}",
                                         with_commas(example.original_size), with_commas(size)),
                       counted(example.shrink_runs, "run"),
                       example.shrinking_cut_short ? ", when the budget ran out" : "");
}

std::string conclusions(const ErasedGame& game, const Counterexample& example) {
    std::string text;
    if (const auto& move = example.wrong_move) {
        const std::string& name = game.info().move_name;
        const std::string which = fmt::format("{} {} of {}", name, with_commas(move->number),
                                              with_commas(example.witness.sample.size));
        text += move->is_first
                    ? fmt::format("the answers first differ after {}\n", which)
                    : fmt::format("the answers differ after {}, but not after the {} before it\n",
                                  which, name);
    }
    if (const auto& diagnosis = example.diagnosis) {
        text += fmt::format("behaves like: {}\n  (the same output on {}, {} of them wrong)\n",
                            diagnosis_text(game.info(), *diagnosis),
                            counted(diagnosis->inputs, "input"), diagnosis->wrong_answers);
    }
    for (const std::string& hint : example.hints) text += fmt::format("hint: {}\n", hint);
    return text;
}

std::string failure_text(const ErasedGame& game, const Subject& subject, const Inquiry& inquiry,
                         const std::string& lockstep, bool colour) {
    const Counterexample& example = *inquiry.counterexample;
    const auto& [sample, trial] = example.witness;
    std::string text = headline(subject, inquiry.verdict, example.witness) + '\n';
    if (trial.report) text += source_line(subject.program(), trial.report->line);
    text += shrinking_line(inquiry);
    text += section("input", head(sample.text, 40));
    text += section("expected", sample.expected);
    if (!trial.report) text += section("actual", abridged(trial.run.output, 12));
    if (!trial.report && !trial.run.errors.empty()) {
        text += section("standard error", abridged(trial.run.errors, 12));
    }
    text += correct_play(game, sample, colour) + '\n' + conclusions(game, example);
    if (trial.report) text += "no answer was wrong here, but with another compiler one may be\n";
    if (example.saved) {
        text += fmt::format("saved: {}, which the next check tries first\nshow:  {} show {} {}\n",
                            path_text(*example.saved), shell_word(lockstep), game.info().name,
                            shell_word(example.saved->string()));
    }
    return text;
}

std::string coverage_lines(const ErasedGame& game, const Tally& passed) {
    const GameInfo& info = game.info();
    std::string text;
    if (const std::size_t points = game.coverage_points(); points > 0) {
        text += fmt::format("{} of the {} {} played\n", percent_text(passed.covered(), points),
                            with_commas(points), info.coverage);
    }
    std::vector<std::string> missed;
    for (std::size_t i = 0; i < passed.features.size(); ++i) {
        if (passed.features[i] == 0) missed.push_back(info.features[i]);
    }
    if (!info.features.empty()) {
        text += fmt::format("{} of {} kinds of event reached{}{}\n",
                            info.features.size() - missed.size(), info.features.size(),
                            missed.empty() ? "" : "; never: ", printable(joined(missed)));
    }
    return text;
}

std::string pass_text(const ErasedGame& game, const Subject& subject, const Inquiry& inquiry) {
    const SearchRecord& search = inquiry.search;
    std::string details =
        fmt::format("sizes from {} to {}; the slowest run took {}\n", with_commas(search.smallest),
                    with_commas(search.largest), duration_text(search.slowest));
    details += coverage_lines(game, search.passed);
    if (subject.program().sanitized) {
        details += counted(search.sanitized_cases, "input") + " also under the sanitizers\n";
    }
    if (search.dismissed > 0) {
        details += counted(search.dismissed, "run") +
                   " exceeded a limit, but passed when repeated alone\n";
    }
    if (!search.opening_finished) details += "too few runs to try every kind of input\n";
    return fmt::format(
        "{}, seed {}\n{}This is evidence, not a proof; --time 1m "
        "searches for longer.\n",
        inquiry_headline(subject, inquiry), inquiry.seed, indented(details));
}

}  // namespace

std::string announcement(const Subject& subject, const Suspicion& found,
                         const std::optional<Path>& saved) {
    return fmt::format(
        "found {}\n  on an input of size {}{}; {}", headline(subject, found.verdict, found.witness),
        with_commas(found.witness.sample.size), saved ? ", for now in " + path_text(*saved) : "",
        found.witness.trial.report ? "searching on for a wrong answer" : "shrinking it");
}

std::string inquiry_headline(const Subject& subject, const Inquiry& inquiry) {
    if (inquiry.counterexample) {
        return headline(subject, inquiry.verdict, inquiry.counterexample->witness);
    }
    return fmt::format("pass: no failure on {} in {}", counted(inquiry.search.cases, "input"),
                       duration_text(inquiry.search.elapsed));
}

std::string inquiry_text(const ErasedGame& game, const Subject& subject, const Inquiry& inquiry,
                         const std::string& lockstep, bool colour) {
    return inquiry.counterexample ? failure_text(game, subject, inquiry, lockstep, colour)
                                  : pass_text(game, subject, inquiry);
}

std::string diagnosis_text(const GameInfo& game, const Diagnosis& diagnosis) {
    std::vector<std::string> descriptions;
    descriptions.reserve(diagnosis.mutants.size());
    for (const EngineId mutant : diagnosis.mutants) {
        descriptions.push_back(game.engines[mutant].options.description);
    }
    return printable(joined(descriptions, "; or: "));
}

}  // namespace lockstep::detail
