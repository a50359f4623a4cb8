#include "lockstep/src/problem/problem_shrinking.hpp"

#include "lockstep/src/text/text_shrinker.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

class ProblemShrinker {
public:
    ProblemShrinker(const Problem& problem, Shrinker& shrinker, std::uint64_t seed)
        : problem_(problem), shrinker_(shrinker), schedule_(problem, ~seed) {}

    // Until `patience` inputs in a row have not done better. Only shorter ones are run.
    void try_other_seeds(std::uint64_t patience, double share) {
        const Shrinker::Share limit(shrinker_, share);
        for (bool found = true; found;) {
            const auto shorter = [this, best = finding_.input.bulk()](std::size_t number) {
                AnyCase input = small_case(number);
                const TestCase made{problem_.print(input), problem_.size(input)};
                return made.bulk() < best ? std::optional(std::move(input)) : std::nullopt;
            };
            const std::uint64_t end = next_ + patience;
            const auto index = shrinker_.scan(
                [=](const AnyCase&) { return Candidates<AnyCase>{end, shorter}; }, next_);
            found = index.has_value();
            next_ = found ? *index + 1 : end;
            if (found) origin_ = [this, number = *index] { return small_case(number); };
        }
    }

    void edit_draws(double share) {
        if (!origin_) return;
        const Shrinker::Share limit(shrinker_, share);
        shrinker_.edit([this] {
            auto input = std::any_cast<ProblemInput>(origin_());
            // Simpler draws can give a larger input, on which a brute force would only waste time.
            if (problem_.size(input) > finding_.input.size) input.rejection = "it is larger";
            return AnyCase(std::move(input));
        });
        origin_ = {};
    }

    void edit_text(std::size_t jobs) {
        const TryTexts try_texts = [&](const std::vector<std::string>& texts) {
            const Budget& budget = shrinker_.budget();
            if (budget.spent()) return std::optional<TextsTried>();
            const std::uint64_t runs = budget.runs;
            const auto failing = shrinker_.scan([&](const AnyCase&) {
                return Candidates<AnyCase>{texts.size(),
                                           [&](std::size_t i) { return ProblemInput{texts[i]}; }};
            });
            return std::optional(TextsTried{failing, budget.runs > runs});
        };
        shrink_text(finding_.input.text, try_texts, jobs);
    }

private:
    AnyCase small_case(std::uint64_t number) const {
        Random random(schedule_.origin_of(number).seed);
        // Steering keeps these ordinals small, and gives each a chance at every size.
        return problem_.generate(0, random, 4 * (number % 8) + 1);
    }

    const Problem& problem_;
    Shrinker& shrinker_;
    const Finding& finding_ = shrinker_.finding();
    Schedule schedule_;
    std::function<AnyCase()> origin_ = finding_.original.make;
    std::uint64_t next_ = 0;
};

}  // namespace

void shrink_problem(const Problem& problem, Shrinker& shrinker, std::uint64_t seed,
                    std::size_t jobs) {
    ProblemShrinker ways(problem, shrinker, seed);
    const auto& generator = problem.generator();
    const bool edits_text = problem.has_validator();
    if (generator && generator->is_steered()) {
        constexpr std::size_t readable = 40;
        if (shrinker.finding().input.size > readable || !shrinker.finding().original.make) {
            ways.try_other_seeds(100, 0.25);
        }
        ways.edit_draws(edits_text ? 0.4 : 0.7);
        if (!edits_text) {
            ways.try_other_seeds(100, 0.6);
            ways.edit_draws(1);
        }
    } else if (generator && !edits_text) {
        ways.try_other_seeds(5000, 1);
    }
    if (edits_text) ways.edit_text(jobs);
    shrinker.conclude();
}

std::optional<std::string> shrinking_advice(const Problem& problem) {
    const auto& generator = problem.generator();
    if (problem.has_validator() || (generator && generator->is_steered())) return std::nullopt;
    std::string advice = fmt::format(
        "{} could not be edited without perhaps making it illegal. To shrink it further, "
        "add a --validator, or use a Python generator that draws only from `random`.",
        generator ? "This is the shortest failing input among the seeds tried. It" : "This input");
    if (generator && !generator->why_not_steered().empty()) {
        advice += fmt::format(" {} is not one, as {}.", path_text(generator->file),
                              generator->why_not_steered());
    }
    return advice;
}

}  // namespace lockstep::detail
