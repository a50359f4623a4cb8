#include "lockstep/src/search/shrinking.hpp"
#include "lockstep/src/shrink/choice_shrinker.hpp"
#include "lockstep/src/shrink/shrink_driver.hpp"

namespace lockstep::detail {
namespace {

// For a second opinion, after a subject's own shrinkers have had their turn.
constexpr std::uint64_t most_further_runs = 200;
constexpr std::size_t most_further_choices = 2000;
// For the candidates of a hang. The result is confirmed under the real limit.
constexpr Seconds hasty_timeout{0.1};

bool is_drawn(const Input& it) { return it.source.is<Seeded>() || it.source.is<Choices>(); }

}  // namespace

// One worker draws from the same origin again and again, and the tape says what it is to draw.
class Shrinker::ChoiceEditor {
public:
    ChoiceEditor(Shrinker& shrinker, Executor executor, const Case& drawn)
        : shrinker_(shrinker),
          executor_(std::move(executor)),
          origin_(drawn.is<Seeded>() ? *drawn.as<Seeded>() : drawn.as<Choices>()->origin) {
        search_.on_wait = [this] { shrinker_.show_progress(); };
        if (const auto* const choices = drawn.as<Choices>()) {
            attempt(choices->values);
        } else {
            contain(executor_, [&] { return build(*executor_.subject, drawn).has_value(); });
            simplest_ = tape_.record();
        }
    }

    void run(std::size_t longest) {
        if (!simplest_.valid || simplest_.choices.empty() || simplest_.choices.size() > longest)
            return;
        shrink_choices(simplest_, [&](const Values& it) { return attempt(it); });
    }

private:
    Task task() const {
        Task task{.source = {[this](std::uint64_t) { return origin_; }},
                  .plan = plan_to_find(executor_.info(), shrinker_.finding_),
                  .each = true,
                  .isolated = shrinker_.isolated_};
        // Simpler draws can give a larger input, on which a brute force would only waste time.
        if (executor_.runs_program())
            task.admits = [this](const Input& it) { return it.size <= shrinker_.best().size; };
        return task;
    }

    std::optional<Replayed> attempt(const Values& values) {
        tape_.replay(values);
        const auto outcome = given_up_ || shrinker_.is_spent() ? std::nullopt : search_.next();
        if (!outcome) return std::nullopt;
        Replayed replayed{tape_.record()};
        const Failure* const alike = same_failure(executor_.info(), *outcome, shrinker_.finding_);
        replayed.fails = replayed.record.is_whole() && alike != nullptr;
        replayed.record.valid |= replayed.fails;  // it may have been rejected afterwards
        if (replayed.fails) {
            consider(replayed.record, *outcome, *alike);
        } else if (outcome->died) {
            note_setback(outcome->failure());
        }
        return replayed;
    }

    // A generator may make a larger case from simpler choices, so size comes first.
    void consider(const Record& record, const Outcome& outcome, const Failure& failure) {
        const bool is_simpler =
            simplest_.choices.empty() || choice_edits::is_simpler(record, simplest_);
        const bool needs_text = outcome.died && !outcome.is_recorded;
        if (is_simpler) simplest_ = record;
        if (needs_text && !is_simpler) return;
        const Case drawn = Choices{origin_, record.values()};
        Input input = needs_text ? describe(executor_, drawn) : *outcome.input;
        if (!outcome.is_recorded) input.source = drawn;
        const Input& best = shrinker_.best();
        if (input.size == best.size && is_drawn(best) ? is_simpler : is_smaller(input, best))
            shrinker_.adopt(std::move(input), outcome, failure);
    }

    void note_setback(const Failure& failure) {
        const bool by_engine = failure.actor.role == Role::engine;
        shrinker_.hangs_ += failure.check == checks::hang ? 1U : 0U;
        given_up_ = failure.check == checks::hang && !by_engine;
        if (by_engine) return;
        shrinker_.finding_.warn(
            (given_up_ ? "shrinking stopped early: " : "shrinking went on past a case: ") +
            failure_text(executor_.info(), failure));
    }

    Shrinker& shrinker_;
    Executor executor_;
    Seeded origin_;
    Tape tape_;
    Search search_{{{executor_, task()}}, shrinker_.budget_};
    Record simplest_;
    bool given_up_ = false;
};

void Shrinker::edit_choices() {
    // Once other ways have taken over from it, the original has nothing more to give.
    const Input& start = is_drawn(best()) || has_edited_ ? best() : finding_.original;
    has_edited_ = true;
    if (!is_drawn(start) || best().source.is<Sequence>()) return;
    const std::uint64_t most_runs = budget_.most_runs;
    if (!passes_.empty()) budget_.most_runs = std::min(most_runs, budget_.runs + most_further_runs);
    Executor hasty = executor_;
    if (finding_.check == checks::hang && !isolated_)
        hasty.limits.timeout = std::min(hasty.limits.timeout, hasty_timeout);
    try {
        ChoiceEditor(*this, hasty, Case(start.source))
            .run(passes_.empty() ? SIZE_MAX : most_further_choices);
    } catch (const Breakdown& error) {
        finding_.warn("shrinking stopped early: " + failure_text(executor_.info(), error.failure));
    }
    budget_.most_runs = most_runs;
}

}  // namespace lockstep::detail
