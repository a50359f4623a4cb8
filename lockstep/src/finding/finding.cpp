#include "lockstep/src/finding/finding.hpp"

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/contained.hpp"
#include "lockstep/src/support/exit_code.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

CaseText text_of(const ErasedGame& game, const AnyCase& input) {
    return {game.print(input), game.size(input)};
}

Failure failure_of(const ErasedGame& game, const Finding& finding) {
    return {require_engine(game.info(), finding.engine), finding.property, finding.message};
}

void describe(Finding& finding, Failure failure) {
    finding.message = std::move(failure.message);
    finding.expected = std::move(failure.expected);
    finding.actual = std::move(failure.actual);
}

void list_other_properties(const ErasedGame& game, const AnyCase& input, Finding& finding) {
    finding.also.clear();
    if (is_fatal(finding.property)) return;
    const Failure chosen = failure_of(game, finding);
    finding.also = other_properties(
        examine(game, input, plan_for(chosen.engine), finding.limits).failures(), chosen);
}

// A fix may cover the small input and miss the one that it came from.
bool still_fails(const ErasedGame& game, Finding& finding) {
    if (confirm(game, finding)) return true;
    if (finding.original.text == finding.input.text) return false;
    Finding whole = finding;
    whole.input = whole.original;
    whole.shrunk_in.reset();
    if (!confirm(game, whole)) return false;
    finding = std::move(whole);
    return true;
}

std::vector<Finding> other_findings(const ErasedGame& game, const Finding& finding) {
    const CheckPlan plan = plan_for(failure_of(game, finding).engine);
    std::vector<Finding> others;
    for (const CaseText* text : {&finding.input, &finding.original}) {
        const AnyCase input = parse_case(game, text->text);
        for (const Failure& it :
             most_telling(examine(game, input, plan, finding.limits).failures())) {
            others.push_back(make_finding(game, input, it, finding.limits));
        }
        if (!others.empty()) break;
    }
    return others;
}

}  // namespace

std::vector<Failure> most_telling(const std::vector<Failure>& failures) {
    std::vector<Failure> kept;
    for (const Failure& failure : failures) {
        if (kept.empty() || kept.back().engine != failure.engine) kept.push_back(failure);
        if (failure.engine == oracle_id) break;
    }
    return kept;
}

std::vector<std::string> other_properties(const std::vector<Failure>& failures,
                                          const Failure& chosen) {
    std::vector<std::string> names;
    for (const Failure& other : failures) {
        if (other.engine == chosen.engine && other.property != chosen.property) {
            names.push_back(other.property);
        }
    }
    return names;
}

int exit_code_for(const Finding& finding) {
    return finding.blames_oracle() ? exit_code::tool_failed : exit_code::finding;
}

Finding make_finding(const ErasedGame& game, const AnyCase& input, const Failure& failure,
                     const Limits& limits) {
    Finding finding;
    finding.game = game.info().name;
    finding.engine = game.info().engines[failure.engine].name;
    finding.property = failure.property;
    finding.input = finding.original = text_of(game, input);
    if (game.prefix(input, 0)) finding.unit = game.info().move_name;
    finding.limits = limits;
    describe(finding, failure);
    return finding;
}

bool confirm(const ErasedGame& game, Finding& finding) {
    const AnyCase input = parse_case(game, finding.input.text);
    auto failure = reproduce(game, input, failure_of(game, finding), finding.limits);
    if (!failure) return false;
    finding.confirmed = true;
    describe(finding, std::move(*failure));
    list_other_properties(game, input, finding);
    return true;
}

void shrink_finding(const ErasedGame& game, Finding& finding) {
    Shrunk shrunk = shrink_failure(game, parse_case(game, finding.input.text),
                                   failure_of(game, finding), finding.limits);
    finding.input = text_of(game, shrunk.input);
    finding.shrunk_in = shrunk.runs;
    describe(finding, std::move(shrunk.failure));
    list_other_properties(game, shrunk.input, finding);
}

std::vector<Finding> reassess(const ErasedGame* game, Finding& finding) {
    std::vector<Finding> others;
    if (finding.status == Status::open) finding.status = Status::unchecked;
    if (game == nullptr || std::ranges::count(properties_of(game->info()), finding.property) == 0) {
        return others;
    }
    try {
        if (still_fails(*game, finding)) {
            finding.status = Status::open;
            return others;
        }
        others = other_findings(*game, finding);
    } catch (const InputError&) {
        return others;  // its engine has gone, or the text format has changed
    }
    const auto hides_it = [&](const Finding& other) {
        return is_fatal(other.property) || other.engine != finding.engine;
    };
    if (std::ranges::none_of(others, hides_it)) {
        finding.status = finding.confirmed ? Status::fixed : Status::flaky;
    }
    return others;
}

}  // namespace lockstep::detail
