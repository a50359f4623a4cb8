#include "lockstep/src/execute/batch.hpp"

#include "lockstep/src/execute/known_failures.hpp"
#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/game/sequence.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

namespace lockstep::detail {

namespace {

class BatchRunner {
public:
    BatchRunner(const Executor& executor, const Task& task) : executor_(executor), task_(task) {}

    Outcome run(const Batch& batch) && {
        if (plan_.illustrate && !executor_.in_process) {
            // What was printed just before a crash must not be lost in a buffer.
            std::setvbuf(stdout, nullptr, _IONBF, 0);
            std::cout << std::unitbuf;
        }
        begin_item(batch.range.begin);
        const Candidates<AnyCase> cases = task_.source.open();
        const auto started = Clock::now();
        const std::uint64_t most_runs = task_.each || task_.isolated ? 1 : batch.most_runs;
        std::uint64_t index = batch.range.begin;
        std::optional<AnyCase> input;
        while (index < std::min<std::uint64_t>(batch.range.end, cases.count)) {
            begin_item(index);
            input = build(cases, index);
            if (input) check(*input, index);
            ++index;
            if (done_.failed() || done_.runs == most_runs || Clock::now() - started > batch.time)
                break;
        }
        done_.case_time = Clock::now() - started;
        done_.range = {batch.range.begin, index};
        done_.exhausted = index >= cases.count;
        if (input && std::ranges::none_of(done_.failures, is_fatal_failure)) look_for_damage();
        if (input && (done_.failed() || task_.each)) {
            beacon->suspect = Beacon::nobody;
            enter({.role = Role::printer});
            done_.input = printed(game_, *input);
        }
        return std::move(done_);
    }

private:
    std::optional<AnyCase> build(const Candidates<AnyCase>& cases, std::uint64_t index) {
        try {
            auto input = cases.at(index);
            audit();
            if (!input || task_.tried == nullptr) return input;
            const std::uint64_t hash = hash_text(0, print_input(game_, *input));
            if (task_.tried->contains(hash) || !tried_.insert(hash).second) return std::nullopt;
            done_.tried.push_back(hash);
            return input;
        } catch (const Skipped& skipped) {
            if (std::ranges::count(done_.warnings, skipped.why) == 0) {
                done_.warnings.push_back(skipped.why);
            }
            return std::nullopt;
        }
    }

    void check(const AnyCase& input, std::uint64_t index) {
        const Source& source = task_.source;
        if (source.wants_relations) plan_.relations = source.wants_relations(index);
        beacon->runs.store(++done_.runs, std::memory_order_relaxed);
        if (task_.isolated) {
            if (wants_leaks()) exit_if_leaked();  // before any engine can be blamed
            fill_heap_holes();
        }
        const KnownFailures* const known = executor_.known;
        if (task_.guide || (known != nullptr && known->guide != nullptr)) feedback::begin_case();
        Tally* const tally = task_.measures ? &done_.tally : nullptr;
        CheckResult result = executor_.check ? executor_.check(input, plan_, tally)
                                             : check_input(game_, input, plan_, tally);
        // Only what was checked counts against a budget, but a single case is all that was asked
        // for.
        if (!result.rejection.empty() && !task_.each && !task_.isolated) --done_.runs;
        if (source.number) {
            done_.tally.digest +=
                hash_text(hash_text(source.number(index), game_.print(input)), result.answer);
        }
        for (const Failure& failure : result.failures) {
            if (failure.property != property::memory || executor_.in_process) continue;
            // The engines after it could not play either, so this is as good as a death.
            enter(failure.actor);
            throw std::bad_alloc();
        }
        done_.answer = std::move(result.answer);
        done_.rejection = result.rejection;
        if (result.failures.empty()) {
            if (task_.guide) task_.guide->learn(index, !result.rejection.empty());
        } else if (known != nullptr && count_if_known(result.failures)) {
            if (task_.guide) task_.guide->penalise(tape->lineage());
            if (!task_.measures) done_.repeated_at.push_back(index);
        } else {
            done_.failures = std::move(result.failures);
        }
    }

    // Each engine's first failure is the one that would make a finding.
    bool count_if_known(const std::vector<Failure>& failures) {
        std::vector<const KnownFailure*> bugs;
        for (const Failure& failure : failures) {
            if (!bugs.empty() &&
                (bugs.back()->engine == failure.actor.engine || bugs.back()->engine == oracle_id))
                continue;
            bugs.push_back(executor_.known->explain(failure, feedback::edges()));
            if (bugs.back() == nullptr) return false;
        }
        for (const KnownFailure* const bug : bugs) add_count(done_.repeats, bug->name);
        return true;
    }

    // Which engine did it can only be told by running each alone.
    void look_for_damage() {
        enter(first_engine(plan_));
        check_memory_peak();  // or the printer, which comes next, would be blamed
        if (task_.isolated) exercise_heap();
        if (!wants_leaks() || !has_leaked()) return;
        done_.failures.push_back(
            {beacon->actor, property::memory, "leaked", {}, {}, std::string(leak_report)});
    }

    bool wants_leaks() const {
        return !executor_.check && (plan_.only.empty() || plan_.only == property::memory);
    }

    const Executor& executor_;
    const ErasedGame& game_ = *executor_.game;
    const Task& task_;
    CheckPlan plan_ = task_.plan;
    std::unordered_set<std::uint64_t> tried_;
    Outcome done_;
};

}  // namespace

Outcome run_batch(const Executor& executor, const Task& task, const Batch& batch) {
    return BatchRunner(executor, task).run(batch);
}

}  // namespace lockstep::detail
