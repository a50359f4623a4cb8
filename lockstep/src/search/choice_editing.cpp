#include "lockstep/src/search/choice_editing.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/choice_shrinker.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/game/sequence.hpp"

namespace lockstep::detail {
namespace {

// Each of these costs a whole timeout.
constexpr int most_hung_edits = 20;

// One worker runs the same generator again and again, and the tape says what it is to draw.
class ChoiceEditor {
public:
    ChoiceEditor(const Executor& executor, Finding& finding, Budget& budget, bool isolated,
                 std::function<AnyCase()> origin)
        : executor_(executor),
          finding_(finding),
          origin_(std::move(origin)),
          search_({{executor,
                    {.source = numbered(UINT64_MAX, [this](std::uint64_t) { return origin_(); }),
                     .plan = plan_to_find(executor.info(), finding),
                     .each = true,
                     .isolated = isolated}}},
                  budget) {}

    std::optional<TestCase> run(const Editing& how) {
        search_.on_wait = how.on_wait;
        on_failure_ = how.on_failure;
        Record first = original_record();
        if (!first.valid || first.choices.empty() || first.choices.size() > how.most_choices)
            return std::nullopt;
        const Record simplest =
            shrink_choices(std::move(first), [&](const Values& it) { return attempt(it); });
        if (executor_.info().is_property)
            return TestCase{case_text(simplest, ""), simplest.choices.size()};
        // A generator may make a larger case from simpler choices.
        TestCase input = generated(simplest.values());
        return smallest_ && smallest_size_ < input.size ? generated(*smallest_) : input;
    }

private:
    // A property draws as it runs, and a game before.
    Record original_record() {
        if (!executor_.info().is_property) {
            contain(executor_, [&] { return origin_(), true; });
            return tape_.record();
        }
        auto replayed = attempt(values_in(token_of(finding_.input.text)));
        return replayed && replayed->fails ? std::move(replayed->record) : Record();
    }

    std::optional<Replayed> attempt(const Values& values) {
        tape_.replay(values);
        const auto outcome = given_up_ ? std::nullopt : search_.next();
        if (!outcome) return std::nullopt;
        Replayed replayed{tape_.record()};
        const Failure* const alike = same_failure(executor_.info(), *outcome, finding_);
        replayed.fails = replayed.record.is_whole() && alike != nullptr;
        if (replayed.fails && on_failure_) on_failure_(*outcome, *alike);
        replayed.record.valid |= replayed.fails;  // it may have been rejected afterwards
        if (replayed.fails && !outcome->died && outcome->input->size <= smallest_size_) {
            smallest_size_ = outcome->input->size;
            smallest_ = replayed.record.values();
        }
        if (!replayed.fails && outcome->died) note_setback(outcome->failures.front());
        return replayed;
    }

    void note_setback(const Failure& failure) {
        const bool by_engine = failure.actor.role == Role::engine;
        given_up_ =
            failure.property == property::hang && (!by_engine || ++hangs_ == most_hung_edits);
        if (by_engine && !given_up_) return;
        finding_.warn(
            (given_up_ ? "shrinking stopped early: " : "shrinking went on past a case: ") +
            failure_text(executor_.info(), failure));
    }

    TestCase generated(const Values& values) const {
        return describe(executor_, [origin = origin_, values] {
            Tape own;
            own.replay(values);
            return origin();
        });
    }

    const Executor& executor_;
    Finding& finding_;
    std::function<AnyCase()> origin_;
    std::function<void(const Outcome&, const Failure&)> on_failure_;
    Tape tape_;
    Search search_;
    std::optional<Values> smallest_;
    std::size_t smallest_size_ = SIZE_MAX;
    int hangs_ = 0;
    bool given_up_ = false;
};

}  // namespace

std::optional<TestCase> edit_choices(const Executor& executor, Finding& finding, Budget& budget,
                                     const Editing& how) {
    std::function<AnyCase()> origin = how.origin ? how.origin : finding.original.make;
    if (executor.info().is_property) {
        if (!is_recorded(finding.input.text)) return std::nullopt;
        // Any case will do, since the tape replaces all that it draws.
        origin = [&game = *executor.game] { return Schedule(game, 0).case_at(100); };
    }
    if (!origin || is_sequence(finding.input.text)) return std::nullopt;
    try {
        return ChoiceEditor(executor, finding, budget, how.isolated, std::move(origin)).run(how);
    } catch (const Breakdown& error) {
        finding.warn("shrinking stopped early: " + failure_text(executor.info(), error.failure));
        return std::nullopt;
    }
}

}  // namespace lockstep::detail
