#include "lockstep/src/check/problem/problem.hpp"

#include "lockstep/src/subject/answers.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

const ProblemInput& as_problem(const Case& input) {
    return std::any_cast<const ProblemInput&>(std::get<Built>(input).value);
}

// As a judge would hold it, whichever editor saved it.
std::string with_plain_lines(const std::string& text) {
    std::string plain;
    for (const std::string_view line : lines_of(text)) plain.append(line) += '\n';
    return plain;
}

}  // namespace

Problem::Problem(std::optional<Helper> reference, std::optional<Helper> generator,
                 std::optional<Helper> validator, Seconds patience)
    : reference_(std::move(reference)), patience_(patience), validator_(std::move(validator)) {
    const auto& defining = validator_ ? validator_ : generator ? generator : reference_;
    // Saved inputs are legal only by the word of this program, so it names their folder.
    info_.name = defining ? defining->identity() : "samples";
    info_.engines = {{oracle_name, EngineKind::oracle}};
    if (generator) info_.generators = {{generator->file.filename(), {}}};
    if (generator) generator_.emplace(std::move(*generator));
}

std::vector<Input> Problem::add_samples(const std::vector<Path>& files,
                                        const ProgramUnderTest& judge) {
    std::vector<Input> inputs;
    for (const Path& file : files) {
        std::string text = with_plain_lines(read_text(file));
        const auto validate = [&] {
            return validator_ ? validator_->run(validator_->request(text)) : RunResult();
        };
        RunResult run = validate();
        // An empty last line may be an empty list, or may have come from an editor.
        while (!run.succeeded() && text.ends_with("\n\n")) {
            text.pop_back();
            run = validate();
        }
        if (!run.succeeded()) {
            throw InputError(fmt::format("{} is not a legal input: {} {}", path_text(file),
                                         validator_->name(), objection_in(run)));
        }
        if (const auto answer = read_answer_beside(file)) {
            samples_[text] = {file, with_plain_lines(*answer)};
        } else if (!reference_ && !judge.checker) {
            throw InputError(fmt::format(
                "{} has no .ans or .out beside it, and there is no --reference", path_text(file)));
        }
        inputs.push_back({Text{text}, text, count_tokens(text)});
    }
    std::ranges::stable_sort(inputs, {}, &Input::size);
    if (reference_) hold_reference_to_samples(judge);
    return inputs;
}

void Problem::hold_reference_to_samples(const ProgramUnderTest& judge) const {
    std::multimap<std::size_t, const std::string*> by_length;
    for (const auto& [text, sample] : samples_) by_length.emplace(text.size(), &text);
    for (const auto& [length, text] : by_length) {
        const RunResult run = ask_reference(*text);
        if (run.ending == Ending::out_of_time) return;
        const Sample& sample = samples_.at(*text);
        const auto failure = judge.judge(run, *text, sample.answer);
        if (!failure) continue;
        throw_if_helper_failed(*failure);
        throw HelperFailure(reference_->failure(
            fmt::format("fails on {}: {}", path_text(sample.file), failure->message), run, *text));
    }
}

RunResult Problem::ask_reference(const std::string& input, bool adapts) const {
    constexpr int most_misses = 8;
    constexpr int haste = 8;  // an input that seems hopeless is worth only a short wait
    const bool seems_hopeless = adapts && input.size() >= too_long_;
    RunRequest request = reference_->request(input);
    request.limits.timeout = seems_hopeless ? patience_ / haste : patience_;
    RunResult result = reference_->run(request);
    if (!adapts) return result;
    if (result.ending != Ending::out_of_time) {
        misses_ = 0;
        if (seems_hopeless) too_long_ = input.size() + 1;
    } else if (++misses_ < most_misses) {
        too_long_ = std::min(too_long_, input.size());
    } else {
        // Perhaps it is merely slow.
        allow_reference(std::min(3 * patience_, reference_->limits.timeout));
        too_long_ = SIZE_MAX;
        misses_ = 0;
    }
    return result;
}

bool Problem::ignores_seed() const {
    // A clock changes now and then, but seldom between two runs.
    constexpr int pairs = 20;
    int equal = 0;
    for (int i = 0; generator_ && i < pairs && i - equal <= pairs / 5; ++i) {
        const auto made = [&](int number) {
            return generator_
                ->generate(mix(static_cast<std::uint64_t>(number)), Steering::first_plain)
                .run.output;
        };
        equal += made(2 * i + 1) == made(2 * i + 2) ? 1 : 0;
    }
    return equal >= pairs - pairs / 5;
}

void Problem::require_steady_reference(const Finding& finding, const std::string& answer,
                                       double tolerance) const {
    if (!first_mismatch(finding.expected.note, answer, tolerance)) return;
    throw HelperFailure(reference_->failure(
        fmt::format("answers {}, and then {} on the same input. If both are right, add a --checker",
                    excerpt(finding.expected.note), excerpt(answer)),
        {}, finding.input.text));
}

Input Problem::describe(const Case& built) const {
    const std::string& text = as_problem(built).text;
    return {Text{text}, text, count_tokens(text)};
}

Case Problem::build(const Case& drawn) const {
    enter(Role::generator);
    const CaseScope scope(drawn);
    const Seeded origin = CaseScope::origin();
    Generated made = generator_->generate(Random(origin.seed).bits(), origin.ordinal);
    std::string text = std::exchange(made.run.output, {});
    // A failure must not be passed over as the repeat of an earlier case.
    if (made.fault) text = "seed " + made.argument;
    return Built{ProblemInput{std::move(text), std::move(made)}};
}

// Steering reaches values that a generator's author may have counted on never meeting, so only its
// plain cases can prove it wrong.
Verdict Problem::screen(const ProblemInput& input) const {
    const auto& made = input.origin;
    if (made && made->fault) {
        if (made->is_plain) return Failed{{generator_->failure(*made->fault, made->run, "")}};
        const bool objects = made->run.ending == Ending::exited && !made->run.succeeded();
        return Rejected{fmt::format("at an edge value, {} {}", generator_->name(),
                                    objects ? objection_in(made->run) : *made->fault)};
    }
    if (!validator_ || samples_.contains(input.text)) return Passed();
    const RunRequest request = validator_->request(input.text);
    const RunResult run = validator_->run(request);
    if (run.succeeded()) return Passed();
    if (!made) return Rejected{"the validator refused it"};
    if (run.ending != Ending::exited && run.ending != Ending::signalled) {
        return Failed{{validator_->failure(describe_ending(run, request), run, input.text)}};
    }
    if (!made->is_plain) {
        return Rejected{fmt::format("at an edge value, {} made an input that {} refused",
                                    generator_->name(), validator_->name())};
    }
    const std::string what =
        fmt::format("made an input that {} refuses (it {}), so one of the two is wrong",
                    validator_->name(), describe_ending(run, request));
    return Failed{{generator_->failure(what, run, input.text)}};
}

Result Problem::run(const Case& built, const CheckPlan& /*plan*/, Tally* tally) const {
    enter(Actor{});
    const ProblemInput& input = as_problem(built);
    Verdict legal = screen(input);
    if (input.origin && legal.is<Failed>() && !generator_->is_steered()) {
        std::get<Failed>(legal).failures[0].message +=
            "\n\nthe generator's seed was " + input.origin->argument;
    }
    if (const auto sample = samples_.find(input.text); sample != samples_.end()) {
        return {legal, sample->second.answer};
    }
    if (!legal.is<Passed>() || !reference_) return {legal};
    // Only the search measures, and only there is time short.
    RunResult run = ask_reference(input.text, tally != nullptr);
    if (run.ending == Ending::out_of_time) return {Unchecked{slow_reference}};
    if (run.succeeded()) return {Passed(), std::move(run.output)};
    return {Failed{
        {reference_->failure(describe_ending(run, reference_->request("")), run, input.text)}}};
}

}  // namespace lockstep::detail
