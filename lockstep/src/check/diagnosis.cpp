#include "lockstep/src/check/diagnosis.hpp"

#include "lockstep/src/check/input_order.hpp"
#include "lockstep/src/check/programs/program_under_test.hpp"
#include "lockstep/src/search/search.hpp"
#include "lockstep/src/search/survey.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lockstep::detail {
namespace {

constexpr std::size_t inputs_in_a_round = 64;
constexpr std::size_t most_rounds = 16;
constexpr std::size_t convincing_wrong_answers = 24;
constexpr std::size_t fewest_wrong_answers = 4;
// Inputs that the suspects get right can only reveal a second mistake. The first few span every
// kind of input; more are tried only while time is plentiful.
constexpr std::size_t fewest_inputs = 32;
constexpr std::size_t most_inputs = 128;

// Rules out the mutants that answer otherwise than the program.
class Elimination {
public:
    Elimination(const Judge& judge, KnownMistakes& mistakes, Seconds time)
        : judge_(judge), mistakes_(mistakes), budget_{.time = time} {
        for (const EngineId mutant : mistakes.mutants()) suspects_[mutant];
    }

    void probe(const Source& source, Range range) {
        SolvedCases cases;
        for_each_case(judge_.oracle, source, range, true, [&](const Outcome& it) {
            cases.inputs.push_back(stored_input(it.input->text, it.input->size));
            cases.answers.push_back(it.result.answer);
        });
        probe(cases);
    }

    void probe(const SolvedCases& cases) {
        inputs_.clear();
        expected_.clear();
        for (std::size_t i = 0; i < cases.inputs.size(); ++i) {
            if (!seen_.insert(cases.inputs[i].text).second) continue;
            inputs_.push_back(cases.inputs[i]);
            expected_.push_back(cases.answers[i]);
        }
        suspects_ = mistakes_.answers(remaining(), inputs_);
        for (std::size_t next = 0; next < inputs_.size();) {
            std::vector<std::size_t> chosen;
            for (; next < inputs_.size() && chosen.size() < judge_.program.jobs; ++next) {
                if (is_worth_a_run(next)) chosen.push_back(next);
            }
            eliminate(chosen);
        }
    }

    bool is_settled() const {
        return suspects_.empty() || budget_.spent() ||
               (suspects_.size() == 1 && wrong_ >= convincing_wrong_answers);
    }

    std::optional<Diagnosis> result() const {
        if (suspects_.empty() || wrong_ < fewest_wrong_answers) return std::nullopt;
        return Diagnosis{remaining(), budget_.runs, wrong_};
    }

private:
    std::vector<EngineId> remaining() const {
        return mapped(suspects_, [](auto& it) { return it.first; });
    }

    bool is_worth_a_run(std::size_t index) const {
        if (suspects_.empty() || budget_.spent()) return false;
        const std::string& first = suspects_.begin()->second[index];
        const auto disagrees = [&](const auto& suspect) { return suspect.second[index] != first; };
        if (std::ranges::any_of(suspects_, disagrees)) return true;
        if (first != expected_[index] && wrong_ < convincing_wrong_answers) return true;
        return budget_.runs < (budget_.elapsed() < budget_.time / 4 ? most_inputs : fewest_inputs);
    }

    void eliminate(const std::vector<std::size_t>& chosen) {
        for_each_answer(judge_, inputs_, chosen, budget_, [&](auto input, const Outcome& it) {
            std::erase_if(suspects_, [&](const auto& suspect) {
                return !judge_.program.answers(it.run, suspect.second[input]);
            });
            wrong_ += it.failed() ? 1U : 0U;
        });
    }

    const Judge& judge_;
    KnownMistakes& mistakes_;
    Budget budget_;
    std::set<std::string> seen_;
    std::vector<Input> inputs_;  // of this round
    std::vector<std::string> expected_;
    std::map<EngineId, std::vector<std::string>> suspects_;  // with their answers in this round
    std::size_t wrong_ = 0;
};

std::vector<EngineId> mutants_that_fit(const Judge& judge, KnownMistakes& mistakes,
                                       const Finding& finding) {
    std::vector<EngineId> fitting;
    for (const auto& [mutant, answers] : mistakes.answers(mistakes.mutants(), {finding.input})) {
        if (judge.program.answers(finding.run, answers.front())) fitting.push_back(mutant);
    }
    return fitting;
}

}  // namespace

void for_each_answer(const Judge& judge, const std::vector<Input>& inputs,
                     const std::vector<std::size_t>& chosen, Budget& budget,
                     const std::function<void(std::size_t, const Outcome&)>& visit) {
    const Task task{
        .source = numbered(chosen.size(), [&](auto i) { return inputs[chosen[i]].source; }),
        .plan = {.engines = {}, .only = checks::wrong_answer},
        .each = true};
    for (Search search({judge.executor, task, chosen.size()}, 0, budget);
         const auto it = search.next();) {
        visit(chosen[it->index()], *it);
    }
}

std::optional<Diagnosis> diagnose(const Judge& judge, KnownMistakes& mistakes,
                                  const Finding& finding, std::uint64_t seed, Seconds time) {
    const std::vector<EngineId> suspects = mutants_that_fit(judge, mistakes, finding);
    if (suspects.empty()) return std::nullopt;
    Elimination elimination(judge, mistakes, time);
    for (const Input* input : {&finding.input, &finding.original}) {
        if (!elimination.is_settled()) elimination.probe(source_of(input->source), {0, 1});
    }
    const Source others = InputOrder(judge.game->info(), seed).source();
    for (std::size_t round = 0; round < most_rounds && !elimination.is_settled(); ++round) {
        elimination.probe(others, {round * inputs_in_a_round, (round + 1) * inputs_in_a_round});
    }
    if (elimination.is_settled() && elimination.result()) return elimination.result();
    // These are cheap enough to hold the inputs of a mistake that seldom shows.
    const SolvedCases small = solved_small_cases(*judge.game, judge.oracle, seed, time / 4);
    if (!elimination.is_settled()) elimination.probe(small);
    if (auto whole = elimination.result()) return whole;
    return diagnose_in_part(judge, mistakes, suspects, small, time);
}

}  // namespace lockstep::detail
