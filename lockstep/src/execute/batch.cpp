#include "lockstep/src/execute/batch.hpp"

#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/execute/program_under_test.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/game/sequence.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

namespace lockstep::detail {

// Found by argument-dependent look-up, so not in the unnamed namespace.
static auto fields(Outcome& it) {
    return std::tie(it.range, it.exhausted, it.runs, it.tally, it.tried, it.warnings, it.input,
                    it.answer, it.failures);
}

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
        done_.range = {batch.range.begin, index};
        done_.exhausted = index >= cases.count;
        if (input && std::ranges::none_of(done_.failures, is_deadly)) look_for_damage();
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
        done_.failures = std::move(result.failures);
    }

    // Which engine did it can only be told by running each alone.
    void look_for_damage() {
        enter(first_engine(plan_));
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

// In a worker, or in this process.
class GameSlot final : public Slot {
public:
    GameSlot(const Executor& executor, const Task& task)
        : game_(executor.info()), task_(task), job_([&](std::string_view request) {
              return pack(run_batch(executor, task, unpack<Batch>(request)));
          }) {
        if (!executor.in_process) worker_.emplace(job_, executor.limits, executor.prepare);
    }

    void start(const Batch& batch) override {
        batch_ = batch;
        if (worker_) worker_->send(pack(batch), batch.range.begin);
    }

    std::optional<Outcome> finished() override {
        auto reply = worker_ ? worker_->take_reply() : run_here(job_, pack(batch_));
        if (!reply) return std::nullopt;
        // A wild write may have hit the worker's own list of engines.
        if (auto& death = reply->death;
            death && death->failure.actor.engine >= game_.engines.size()) {
            death->failure.actor = first_engine(task_.plan);
        }
        Outcome outcome = reply->death ? outcome_of(*reply->death) : unpack<Outcome>(reply->bytes);
        remember({batch_.range.begin, outcome.range.end});
        if (!outcome.input) return outcome;
        outcome.input->make = [open = task_.source.open, index = outcome.index()] {
            return open().at(index).value();
        };
        outcome.run.output = std::move(reply->printed);
        if (!outcome.failed() || !worker_) return outcome;
        outcome.history = history_;
        if (Failure& it = outcome.failures.back(); !outcome.died && it.cause == leak_report) {
            add_last_words(it, outcome.run.output);
            if (it.actor.engine == oracle_id && !game_.is_property)
                it.message.insert(0, "or one of the game's checks ");
        }
        return outcome;
    }

private:
    Outcome outcome_of(const Death& death) const {
        // The engine may have scribbled on the beacon.
        const auto index = std::clamp(death.item, batch_.range.begin, batch_.range.end - 1);
        Outcome outcome;
        // The cases before it have lost their tally, so they are left to be run again.
        outcome.range = {task_.measures ? index : batch_.range.begin, index + 1};
        outcome.runs = task_.measures ? 1 : death.runs;
        outcome.input.emplace();
        Failure& failure = outcome.failures.emplace_back(death.failure);
        // What ran well after the oracle, and crashes after an engine, was damaged by that engine.
        // Invariants and drawing are another matter: they see what a wrong engine has made.
        const auto [engine, role, part] = failure.actor;
        if (engine != oracle_id && role != Role::engine && role != Role::invariant &&
            role != Role::drawing && failure.cause.starts_with("signal")) {
            failure.message.insert(0, "had played when " + actor_name(game_, failure.actor) + ' ');
            failure.actor.role = Role::engine;
        }
        outcome.died = true;
        outcome.killed_from_outside = death.killed_from_outside;
        return outcome;
    }

    void remember(Range range) {
        constexpr std::size_t most_ranges = 1024;
        if (!history_.empty() && history_.back().end == range.begin) {
            history_.back().end = range.end;
            return;
        }
        if (history_.size() == most_ranges) history_.erase(history_.begin());
        history_.push_back(range);
    }

    const GameInfo& game_;
    const Task& task_;
    Job job_;
    std::optional<Worker> worker_;
    Batch batch_;
    std::vector<Range> history_;
};

}  // namespace

Outcome run_batch(const Executor& executor, const Task& task, const Batch& batch) {
    return BatchRunner(executor, task).run(batch);
}

std::unique_ptr<Slot> open_slot(const Executor& executor, const Task& task) {
    if (executor.program != nullptr) return open_program_slot(executor, task);
    return std::make_unique<GameSlot>(executor, task);
}

}  // namespace lockstep::detail
