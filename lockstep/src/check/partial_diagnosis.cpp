#include "lockstep/src/check/diagnosis.hpp"

#include <algorithm>
#include <ranges>

namespace lockstep::detail {
namespace {

constexpr std::size_t most_suspects = 3;
constexpr std::ptrdiff_t short_inputs = 16;
constexpr std::size_t longer_inputs = 24;
constexpr std::size_t fewest_matches = 4;

using Inputs = std::vector<std::size_t>;

Inputs spread(const Inputs& all, std::size_t most) {
    Inputs some(std::min(most, all.size()));
    for (std::size_t i = 0; i < some.size(); ++i)
        some[i] = all[(2 * i + 1) * all.size() / (2 * some.size())];
    return some;
}

// What the program answered on some inputs.
struct Answers {
    std::size_t right = 0;
    std::size_t matching = 0;  // the suspect's own wrong answer
    std::size_t otherwise_wrong = 0;

    // A mistake on one board of two shows about half of the time.
    bool often_match() const { return matching >= fewest_matches && 2 * matching >= right; }
};

struct Evidence {
    Answers shortest;  // of the inputs that a suspect gets wrong
    Answers longer;    // a rarer mistake can imitate it on tiny inputs
    Answers controls;  // which it gets right

    // It makes the mistake sometimes and no other, or always and is otherwise mostly right. A
    // likeness that is loose in both ways may well have another cause.
    bool convinces() const {
        const bool always =
            8 * (shortest.right + longer.right) <= shortest.matching + longer.matching;
        return shortest.often_match() && longer.often_match() &&
               4 * shortest.otherwise_wrong <= shortest.matching &&
               controls.right >= 2 * fewest_matches &&
               controls.otherwise_wrong <= (always ? controls.right / 2 : 0);
    }
};

class PartialDiagnosis {
public:
    PartialDiagnosis(const Judge& judge, KnownMistakes& mistakes, const SolvedCases& small,
                     Seconds time)
        : judge_(judge),
          mistakes_(mistakes),
          budget_{.time = time},
          inputs_(small.inputs),
          expected_(small.answers) {}

    std::optional<Diagnosis> run(std::vector<EngineId> suspects) && {
        answers_ = mistakes_.answers(mistakes_.mutants(), inputs_);
        // A tiny input fits many, and what the program does on one suspect's inputs weighs on all.
        for (std::size_t i = 0; i < most_suspects && !suspects.empty() && !budget_.spent(); ++i) {
            const EngineId suspect =
                std::ranges::max(suspects, {}, [&](EngineId it) { return count(it, true); });
            std::erase(suspects, suspect);
            if (!answers_.contains(suspect)) continue;
            const Evidence it = gather(answers_.at(suspect));
            if (!it.convinces() || has_rival(suspect)) continue;
            const std::size_t wrong = 1 + it.shortest.matching + it.longer.matching;
            return Diagnosis{{suspect}, wrong + it.controls.right, wrong, true};
        }
        return std::nullopt;
    }

private:
    template <class Holds>
    Inputs inputs_where(const Holds& holds) const {
        Inputs found;
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            if (holds(i)) found.push_back(i);
        }
        return found;
    }

    // Where other mutants go wrong, something happens that could show another mistake.
    Inputs controls_for(const std::vector<std::string>& answers) const {
        Inputs found = spread(inputs_where([&](auto i) { return answers[i] == expected_[i]; }), 8);
        for (const std::vector<std::string>& other : answers_ | std::views::values) {
            const Inputs eventful = inputs_where(
                [&](auto i) { return answers[i] == expected_[i] && other[i] != expected_[i]; });
            std::ranges::copy(spread(eventful, 2), std::back_inserter(found));
        }
        return found;
    }

    Evidence gather(const std::vector<std::string>& answers) {
        const Inputs wrong = inputs_where([&](auto i) { return answers[i] != expected_[i]; });
        const auto middle = wrong.begin() + std::min(std::ssize(wrong) / 2, short_inputs);
        Evidence evidence{ask({wrong.begin(), middle}, answers), {}, {}};
        if (!evidence.shortest.often_match()) return evidence;
        evidence.longer = ask(spread({middle, wrong.end()}, longer_inputs), answers);
        if (evidence.longer.often_match()) evidence.controls = ask(controls_for(answers), answers);
        return evidence;
    }

    Answers ask(const Inputs& chosen, const std::vector<std::string>& answers) {
        Answers counts;
        for_each_answer(judge_, inputs_, chosen, budget_, [&](auto input, const Outcome& it) {
            runs_[input] = it.run;
            if (!it.failed()) {
                ++counts.right;
            } else if (judge_.program.answers(it.run, answers[input])) {
                ++counts.matching;
            } else {
                ++counts.otherwise_wrong;
            }
        });
        return counts;
    }

    // Of the runs so far on inputs that this mutant gets wrong: those that agree with it or not.
    std::size_t count(EngineId mutant, bool agreeing) const {
        const auto answers = answers_.find(mutant);
        return static_cast<std::size_t>(std::ranges::count_if(runs_, [&](const auto& run) {
            return answers != answers_.end() &&
                   answers->second[run.first] != expected_[run.first] &&
                   judge_.program.answers(run.second, answers->second[run.first]) == agreeing;
        }));
    }

    // Runs the shortest inputs that `mutant` gets wrong in another way than `other`.
    void tell_apart(EngineId mutant, EngineId other) {
        const std::vector<std::string>& answers = answers_.at(mutant);
        Inputs telling = inputs_where([&](auto i) {
            return answers[i] != expected_[i] && answers[i] != answers_.at(other)[i];
        });
        if (std::ssize(telling) > short_inputs) telling.resize(short_inputs);
        ask(telling, answers);
    }

    // One that explains about as much, and is not contradicted much more often.
    bool has_rival(EngineId suspect) {
        return std::ranges::any_of(answers_ | std::views::keys, [&](EngineId other) {
            const auto is_close = [&] { return count(other, true) + 2 > count(suspect, true); };
            if (other == suspect || !is_close()) return false;
            tell_apart(suspect, other);
            tell_apart(other, suspect);
            return is_close() && (count(other, true) > count(suspect, true) + 1 ||
                                  count(other, false) < count(suspect, false) + 2 * fewest_matches);
        });
    }

    const Judge& judge_;
    KnownMistakes& mistakes_;
    Budget budget_;
    const std::vector<Input>& inputs_;
    const std::vector<std::string>& expected_;
    std::map<EngineId, std::vector<std::string>> answers_;
    std::map<std::size_t, RunResult> runs_;  // the program's, by input
};

}  // namespace

std::optional<Diagnosis> diagnose_in_part(const Judge& judge, KnownMistakes& mistakes,
                                          const std::vector<EngineId>& suspects,
                                          const SolvedCases& small, Seconds time) {
    return PartialDiagnosis(judge, mistakes, small, time).run(suspects);
}

}  // namespace lockstep::detail
