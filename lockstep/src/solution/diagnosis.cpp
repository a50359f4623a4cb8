#include "lockstep/src/solution/diagnosis.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lockstep::detail {
namespace {

constexpr std::size_t batch_size = 64;
constexpr std::size_t most_batches = 64;
constexpr std::size_t convincing_wrong_answers = 24;
constexpr std::size_t fewest_wrong_answers = 4;
// Inputs that the suspects get right can only reveal a second mistake. The first few span every
// kind of input; more are tried only while time is plentiful.
constexpr std::size_t fewest_inputs = 32;
constexpr std::size_t most_inputs = 128;

class Lineup {
public:
    Lineup(const Subject& subject, KnownMistakes& mistakes, Seconds time)
        : subject_(subject), mistakes_(mistakes), time_(time) {
        for (const EngineId mutant : mistakes.mutants()) suspects_[mutant];
    }

    void compare(const std::vector<Witness>& witnesses) {
        batch_.clear();
        for (const Witness& witness : witnesses) batch_.push_back(witness.sample);
        ask_suspects();
        for (std::size_t i = 0; i < witnesses.size(); ++i) eliminate(i, witnesses[i].trial.run);
    }

    void probe(InputOrder& order) {
        batch_.clear();
        while (batch_.size() < batch_size) {
            auto sample = order.next();
            if (!sample) break;
            batch_.push_back(std::move(*sample));
        }
        ask_suspects();
        std::size_t index = 0;
        subject_.sweep(
            [&]() -> std::optional<Attempt> {
                while (index < batch_.size() && !is_worth_a_run(index)) ++index;
                if (index == batch_.size()) return std::nullopt;
                const std::size_t chosen = index++;
                return Attempt{batch_[chosen], Build::plain, chosen};
            },
            [&](const Attempt& attempt, const Trial& trial) {
                eliminate(attempt.tag, trial.run);
                return suspects_.empty();
            });
    }

    bool is_settled() const {
        return suspects_.empty() || elapsed() > time_ ||
               (suspects_.size() == 1 && wrong_.size() >= convincing_wrong_answers);
    }

    std::optional<Diagnosis> result() const {
        if (suspects_.empty() || wrong_.size() < fewest_wrong_answers) return std::nullopt;
        Diagnosis diagnosis{{}, matched_.size(), wrong_.size()};
        for (const auto& [mutant, answers] : suspects_) diagnosis.mutants.push_back(mutant);
        return diagnosis;
    }

private:
    Seconds elapsed() const { return Clock::now() - started_; }

    void ask_suspects() {
        for (auto& [mutant, answers] : suspects_) {
            answers = mistakes_.answers(mutant, batch_).value_or(std::vector<std::string>{});
        }
        std::erase_if(suspects_, [](const auto& suspect) { return suspect.second.empty(); });
    }

    bool is_worth_a_run(std::size_t index) const {
        if (suspects_.empty() || elapsed() > time_) return false;
        const std::string& first = suspects_.begin()->second[index];
        const auto disagrees = [&](const auto& suspect) { return suspect.second[index] != first; };
        if (std::ranges::any_of(suspects_, disagrees)) return true;
        if (first != batch_[index].expected && wrong_.size() < convincing_wrong_answers)
            return true;
        return matched_.size() < (elapsed() < time_ / 4 ? most_inputs : fewest_inputs);
    }

    void eliminate(std::size_t index, const RunResult& run) {
        std::erase_if(suspects_, [&](const auto& suspect) {
            return !subject_.answers(run, suspect.second[index]);
        });
        const std::uint64_t input = hash_text(0, batch_[index].text);
        matched_.insert(input);
        if (!subject_.answers(run, batch_[index].expected)) wrong_.insert(input);
    }

    const Subject& subject_;
    KnownMistakes& mistakes_;
    Seconds time_;
    std::vector<Sample> batch_;
    std::map<EngineId, std::vector<std::string>> suspects_;  // with their answers to the batch
    std::set<std::uint64_t> matched_;                        // hashes of inputs
    std::set<std::uint64_t> wrong_;
    Clock::time_point started_ = Clock::now();
};

}  // namespace

std::optional<Diagnosis> diagnose(const Subject& subject, KnownMistakes& mistakes,
                                  const std::vector<Witness>& witnesses, InputOrder order,
                                  Seconds time) {
    Lineup lineup(subject, mistakes, time);
    lineup.compare(witnesses);
    for (std::size_t batch = 0; batch < most_batches && !lineup.is_settled(); ++batch) {
        lineup.probe(order);
    }
    return lineup.result();
}

}  // namespace lockstep::detail
