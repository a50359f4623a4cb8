#pragma once

#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/execute/worker.hpp"
#include "lockstep/src/subject/cases.hpp"

namespace lockstep::detail {

struct KnownFailures;

// For the oracle and the generators, where no engine is being tried.
inline constexpr Limits generous_limits{Seconds(10), std::uint64_t{4} << 30, true};

// Like Subject::run(). If it runs an outside program, the last argument gets that run.
using RunCase = std::function<Result(const Case&, const CheckPlan&, Tally*, RunResult&)>;

// Where a subject's cases run, and how they are judged. All of a user's code runs in one.
struct Executor {
    const Subject* subject;
    Limits limits{};
    bool in_process = false;               // for debuggers and libFuzzer: nothing is contained
    RunCase run{};                         // is called in place of the subject's own
    std::function<void()> prepare{};       // what each worker has to do for itself
    const KnownFailures* known = nullptr;  // these are counted, and do not end a batch
    std::size_t program_jobs = 0;          // if `run` starts a program: how many at a time
    std::uint64_t tries =
        1;  // for an intermittent bug: a case passes only if it does so this often

    const SubjectInfo& info() const { return subject->info(); }
    // Then each run is dear.
    bool runs_program() const { return program_jobs > 0; }
};

struct Setup {
    bool in_process = false;
    bool generates = true;  // or shrinks. Otherwise the subject's own preparation is not needed
};

// Prepares the subject and these engines. Throws Breakdown.
Executor make_executor(const Subject& subject, const std::vector<EngineId>& engines, Limits limits,
                       Setup setup = {});

// A part of the subject without which the work cannot go on has failed.
class Breakdown : public std::runtime_error {
public:
    // `where` follows the subject's name: ", case 7". `input` is shown if it is known.
    Breakdown(const SubjectInfo& info, Failure why, const std::string& where = "",
              const std::string& input = "");

    Failure failure;
};

// "shrinker 2 crashed with signal 11 (Segmentation fault)"
std::string failure_text(const SubjectInfo& info, const Failure& failure);

// Throws Breakdown if the job was cut short, or InputError if that was by a refusal.
std::string bytes_of(const Executor& executor, Reply reply);
Reply run_once(const Executor& executor, const Job& job);

// Runs one piece of work in a fresh worker, and returns what it does. Throws as bytes_of() does.
template <class Work>
auto contain(const Executor& executor, const Work& work) {
    const Job job = [&](std::string_view) { return pack(work()); };
    return unpack<decltype(work())>(bytes_of(executor, run_once(executor, job)));
}

// The case with its text and size.
Input describe(const Executor& executor, const Case& source);

// A user's file, or standard input for "-". Notes skipped titles on standard error.
Input load_case(const Executor& executor, const std::string& path, bool may_be_sequence = false);

}  // namespace lockstep::detail
