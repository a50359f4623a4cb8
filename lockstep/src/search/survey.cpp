#include "lockstep/src/search/survey.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/search/blame.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <map>

namespace lockstep::detail {
namespace {

// Code cannot be hashed, so this hashes what it makes: enough cases for every generator to have a
// turn. A change that alters none of them goes unnoticed.
Survey survey_here(const Subject& subject, std::size_t points) {
    constexpr std::uint64_t fewest_surveyed = 256;
    const SubjectInfo& info = subject.info();
    std::uint64_t hash = combine(0, points);
    for (const std::string& feature : info.features) hash = hash_text(hash, feature);
    std::uint64_t cycle = 0;
    for (const GeneratorInfo& generator : info.generators) {
        hash = combine(hash_text(hash, generator.name), generator.options.weight);
        cycle += generator.options.weight;
    }
    const std::uint64_t count = std::max(cycle, fewest_surveyed);
    const Schedule schedule(info, 0);
    std::map<std::string, std::uint64_t> repeats;
    for (std::uint64_t number = 0; number < count; ++number) {
        begin_item(number);
        const auto input = build(subject, schedule.case_at(number));
        if (!input) continue;
        const std::string print = subject.fingerprint(*input);
        hash = hash_text(hash, print);
        ++repeats[print];
    }
    const auto commonest =
        std::ranges::find_if(repeats, [&](auto& it) { return 10 * it.second >= 9 * count; });
    if (commonest == repeats.end()) return {hash, points};
    return {hash, points,
            fmt::format("{}: {} of {} generated cases are the same, {}; look at the generators",
                        info.name, commonest->second, count, excerpt(commonest->first))};
}

}  // namespace

void for_each_case(Executor executor, const Source& source, Range range, bool solves,
                   const std::function<void(const Outcome&)>& visit) {
    executor = without_running(executor);
    executor.limits = generous_limits;
    if (solves) executor.run = {};
    const Task task{.source = {source.at, source.count, source.name},
                    .plan = {.engines = {}, .thorough = false, .only = checks::answer},
                    .each = true};
    Budget budget;
    for (Search search({executor, task, range.end}, range.begin, budget);
         const auto outcome = search.next();) {
        if (outcome->failed()) break_down(executor, task, *outcome);
        if (outcome->input) visit(*outcome);
    }
}

std::string text_to_read(const Executor& executor, const Input& input, bool may_run) {
    if (shown_part(input.text) == input.text) return input.text;
    Task task{source_of(input.source), plan_for(require_engine(executor.info(), std::nullopt))};
    task.plan.illustrate = true;
    if (!may_run) task.plan.only = checks::none;
    const Outcome outcome = run_alone(executor, task);
    if (!outcome.is_recorded) return input.text;
    return may_run ? outcome.input->text
                   : std::string(shown_part(outcome.input->text)) + input.text;
}

Survey survey_generators(Executor executor, bool generates) {
    executor.limits = generous_limits;
    const Reply reply = run_once(executor, [&](std::string_view) {
        const std::size_t points = executor.subject->coverage_points();
        return pack(generates ? survey_here(*executor.subject, points) : Survey{0, points});
    });
    if (!reply.death) return unpack<Survey>(reply.bytes);
    // The search will meet that too, and make a finding of it.
    if (reply.death->failure.actor.role == Role::engine) return {fresh_seed()};
    throw Breakdown(executor.info(), reply.death->failure,
                    fmt::format(", case {} of seed 0", reply.death->item));
}

}  // namespace lockstep::detail
