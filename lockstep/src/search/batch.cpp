#include "lockstep/src/search/batch.hpp"

namespace lockstep::detail {

BatchResult run_batch(const ErasedGame& game, const Schedule& schedule,
                      const std::vector<EngineId>& engines, const Batch& batch, Beacon& beacon) {
    const auto started = Clock::now();
    BatchResult done;
    CheckPlan plan{.engines = engines};
    for (std::uint64_t index = batch.begin; index < batch.end; ++index) {
        beacon.begin(index);
        const std::uint64_t number = batch.shard.number_at(index);
        const AnyCase input = schedule.case_at(number);
        plan.relations = schedule.wants_relations(number);
        CheckResult result = game.check(input, plan, beacon, &done.tally);
        done.tally.digest += case_hash(number, game.print(input), result.answer);
        done.failures = std::move(result.failures);
        if (!done.failures.empty() || Clock::now() - started >= batch.time) break;
    }
    return done;
}

std::uint64_t case_hash(std::uint64_t number, std::string_view input, std::string_view answer) {
    return hash_text(hash_text(number, input), answer);
}

}  // namespace lockstep::detail
