#include "lockstep/src/execute/executor.hpp"

#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/game/sequence.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

// A leak that workers inherit would be held against every engine.
void rule_out_earlier_leaks(const Executor& executor) {
    if (!looks_for_leaks) return;
    try {
        contain(executor, [] { return exit_if_leaked(), true; });
    } catch (const Breakdown& error) {
        looks_for_leaks = false;
        print_note("warning: not looking for leaks, as this comes before any case: " +
                   error.failure.message);
    }
}

}  // namespace

Executor make_executor(const ErasedGame& game, const std::vector<EngineId>& engines, Limits limits,
                       Setup setup) {
    const auto prepare = [&game, engines, setup] {
        enter({.role = Role::preparation});
        for (const EngineId engine : engines) prepare_engine(game.info(), engine);
        if (!setup.generates) return;
        game.prepare();
        game.coverage_points();
    };
    // A worker tries it first. Workers could inherit its tables, but not any threads that it
    // starts.
    Executor executor{&game, limits, setup.in_process};
    executor.prepare = prepare;
    if (!setup.in_process && contain(executor, has_other_threads)) return executor;
    executor.prepare = {};
    bytes_of(executor, run_here([&](std::string_view) { return prepare(), ""; }, {}));
    if (!setup.in_process) rule_out_earlier_leaks(executor);
    return executor;
}

Breakdown::Breakdown(const GameInfo& game, Failure why, const std::string& where,
                     const std::string& input)
    : std::runtime_error(
          printable(fmt::format("{}{}: {}{}", game.name, where, failure_text(game, why),
                                input.empty() ? "" : "\ninput\n" + indented(head(input, 24))))),
      failure(std::move(why)) {}

std::string failure_text(const GameInfo& game, const Failure& failure) {
    const Actor actor = failure.actor;
    std::string text = actor_name(game, actor);
    if (actor.role != Role::engine && actor.engine != oracle_id) {
        text += fmt::format(", after {} had played,", game.engines[actor.engine].name);
    }
    text += (failure.property == property::refusal ? " refuses " : " ") + failure.message;
    if (failure.property == property::memory && failure.cause.empty()) text += "; raise --memory";
    return text.substr(0, text.find_last_not_of('\n') + 1);
}

std::string bytes_of(const Executor& executor, Reply reply) {
    if (!reply.death) return std::move(reply.bytes);
    Failure& failure = reply.death->failure;
    if (failure.property == property::refusal) throw InputError(failure.message);
    throw Breakdown(executor.info(), std::move(failure));
}

Reply run_once(const Executor& executor, const Job& job) {
    if (executor.in_process) return run_here(job, {});
    Worker worker(job, executor.limits, executor.prepare);
    worker.send({});
    return worker.wait_for_reply();
}

TestCase printed(const ErasedGame& game, const AnyCase& input) {
    return {print_input(game, input), size_of_input(game, input)};
}

TestCase describe(const Executor& executor, const std::function<AnyCase()>& make) {
    TestCase input = contain(executor, [&] { return printed(*executor.game, make()); });
    input.make = make;
    return input;
}

TestCase load_case(const Executor& executor, const std::string& path, bool may_be_sequence) {
    const ErasedGame& game = *executor.game;
    const auto bytes = std::make_shared<const std::string>(read_file(path));
    if (is_sequence(*bytes) && !may_be_sequence) {
        throw InputError(path_text(path) + " holds a sequence of cases, which only `replay` takes");
    }
    const auto parse = [&game, bytes, path](std::string& note) {
        return is_sequence(*bytes) ? parse_input(game, *bytes)
                                   : parse_file(game, *bytes, path, note);
    };
    auto [input, note] = contain(executor, [&] {
        std::pair<TestCase, std::string> both;
        both.first = printed(game, parse(both.second));
        return both;
    });
    if (!note.empty()) print_note(note);
    input.make = [parse] {
        std::string noted;
        return parse(noted);
    };
    return input;
}

}  // namespace lockstep::detail
