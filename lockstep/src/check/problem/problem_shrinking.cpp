#include "lockstep/src/check/problem/problem.hpp"
#include "lockstep/src/check/text/text_shrinker.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

// Until `patience` inputs in a row have not done better. Only shorter ones are run.
Shrinker::Way other_seeds(std::uint64_t seed, std::uint64_t patience) {
    // Steering keeps these ordinals small, and gives each a chance at every size.
    const auto small_case = [seed](std::uint64_t it) {
        return Seeded{0, 4 * (it % 8) + 1, combine(~seed, it)};
    };
    return [=, next = std::uint64_t{0}](Shrinker& shrinker) mutable {
        for (std::optional<std::uint64_t> found = 0; found;) {
            const auto bulk = [](const Input& it) { return std::pair(it.size, it.text.size()); };
            const auto is_shorter = [=, best = bulk(shrinker.best())](const Input& it) {
                return bulk(it) < best;
            };
            found = shrinker.scan(
                {.source = numbered(next + patience, small_case), .admits = is_shorter}, next);
            next = found ? *found + 1 : next + patience;
        }
    };
}

void edit_text(Shrinker& shrinker, std::size_t jobs) {
    const TryTexts try_texts = [&](const std::vector<std::string>& texts) {
        if (shrinker.is_spent()) return std::optional<TextsTried>();
        const std::uint64_t runs = shrinker.budget().runs;
        const auto failing =
            shrinker.scan(Task{numbered(texts.size(), [&](auto it) { return Text{texts[it]}; })});
        return std::optional(TextsTried{failing, shrinker.budget().runs > runs});
    };
    shrink_text(shrinker.best().text, try_texts, jobs);
}

}  // namespace

void Problem::shrink(Shrinker& shrinker, std::uint64_t seed, std::size_t jobs) const {
    const bool is_steered = generator_ && generator_->is_steered();
    // Other seeds are all that there is for a generator which is not steered, without a validator.
    const bool tries_seeds = is_steered || (generator_ && !validator_);
    shrinker.run(tries_seeds ? other_seeds(seed, is_steered ? 100 : 5000) : Shrinker::Way(),
                 validator_ ? [jobs](Shrinker& it) { edit_text(it, jobs); } : Shrinker::Way());
}

std::optional<std::string> Problem::shrinking_advice() const {
    if (validator_ || (generator_ && generator_->is_steered())) return std::nullopt;
    std::string advice = fmt::format(
        "{} could not be edited without perhaps making it illegal. To shrink it further, "
        "add a --validator, or use a Python generator that draws only from `random`.",
        generator_ ? "This is the shortest failing input among the seeds tried. It" : "This input");
    if (generator_ && !generator_->why_not_steered().empty()) {
        advice += fmt::format(" {} is not one, as {}.", path_text(generator_->file),
                              generator_->why_not_steered());
    }
    return advice;
}

}  // namespace lockstep::detail
