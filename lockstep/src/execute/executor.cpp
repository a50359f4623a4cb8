#include "lockstep/src/execute/executor.hpp"

#include "lockstep/src/execute/afresh.hpp"
#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/subject/catalogue.hpp"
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

Executor make_executor(const Subject& subject, const std::vector<EngineId>& engines, Limits limits,
                       Setup setup) {
    subject.set_up();
    if (!setup.in_process && !can_fork()) {
        // Its engines are prepared where they run.
        if (setup.generates) subject.prepare();
        return {&running_afresh(subject), limits};
    }
    const auto prepare = [&subject, engines, setup] {
        enter({.role = Role::preparation});
        for (const EngineId engine : engines) prepare_engine(subject.info(), engine);
        if (!setup.generates) return;
        subject.prepare();
        subject.coverage_points();
    };
    // A worker tries it first. Workers could inherit its tables, but not any threads that it
    // starts.
    Executor executor{&subject, limits, setup.in_process};
    executor.prepare = prepare;
    if (!setup.in_process && contain(executor, has_other_threads)) return executor;
    executor.prepare = {};
    bytes_of(executor, run_here([&](std::string_view) { return prepare(), ""; }, {}));
    if (!setup.in_process) rule_out_earlier_leaks(executor);
    return executor;
}

Breakdown::Breakdown(const SubjectInfo& info, Failure why, const std::string& where,
                     const std::string& input)
    : std::runtime_error(
          printable(fmt::format("{}{}: {}{}", info.name, where, failure_text(info, why),
                                input.empty() ? "" : "\ninput\n" + indented(abridged(input, 24))))),
      failure(std::move(why)) {}

std::string failure_text(const SubjectInfo& info, const Failure& failure) {
    const Actor actor = failure.actor;
    std::string text = actor_name(info, actor);
    if (actor.role != Role::engine && actor.engine != oracle_id) {
        text += fmt::format(", after {} had played,", info.engines[actor.engine].name);
    }
    text += (failure.check == checks::refusal ? " refuses " : " ") + failure.message;
    if (failure.check == checks::memory && failure.cause.empty()) text += "; raise --memory";
    return text.substr(0, text.find_last_not_of('\n') + 1);
}

std::string bytes_of(const Executor& executor, Reply reply) {
    if (!reply.death) return std::move(reply.bytes);
    Failure& failure = reply.death->failure;
    if (failure.check == checks::refusal) throw InputError(failure.message);
    throw Breakdown(executor.info(), std::move(failure));
}

Reply run_once(const Executor& executor, const Job& job) {
    if (executor.in_process) {
        Reply reply;
        executor.subject->host([&] { reply = run_here(job, {}); });
        return reply;
    }
    Worker worker(job, executor);
    worker.send({});
    return worker.wait_for_reply();
}

Input describe(const Executor& executor, const Case& source) {
    const Subject& subject = *executor.subject;
    const auto made = contain(executor, [&] {
        const auto built = build(subject, source);
        return built ? std::optional(describe(subject, *built)) : std::nullopt;
    });
    if (!made) throw InputError("that is no case, as its generator rejects it");
    Input input = *made;
    if (!input.source.is<Sequence>()) input.source = source;
    return input;
}

Input load_case(const Executor& executor, const std::string& path, bool may_be_sequence) {
    const Text file{read_file(path), path};
    if (Input stored = stored_input(file.text); stored.source.is<Sequence>()) {
        if (may_be_sequence) return stored;
        throw InputError(path_text(path) + " holds a sequence of cases, which only `replay` takes");
    }
    auto [input, note] = contain(executor, [&] {
        std::pair<Input, std::string> both;
        both.first = executor.subject->describe(parse(*executor.subject, file, &both.second));
        return both;
    });
    if (!note.empty()) print_note(note);
    if (input.source.is<Text>()) input.source = file;  // printing it may have lost something
    return input;
}

}  // namespace lockstep::detail
