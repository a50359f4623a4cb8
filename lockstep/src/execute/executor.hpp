#pragma once

#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/execute/worker.hpp"

#include <functional>
#include <stdexcept>
#include <vector>

namespace lockstep::detail {

class ProgramUnderTest;
struct KnownFailures;

// For the oracle and the generators, where no engine is being tried.
inline constexpr Limits generous_limits{Seconds(10), std::uint64_t{4} << 30, true};

using Check = std::function<CheckResult(const AnyCase&, const CheckPlan&, Tally*)>;

// Where a game's cases run, and how they are judged. All of a user's code runs in one.
struct Executor {
    const ErasedGame* game;
    Limits limits{};
    bool in_process = false;                    // for debuggers and libFuzzer: nothing is contained
    const ProgramUnderTest* program = nullptr;  // is run in place of the engines
    Check check{};                              // is called in place of the game's checks
    std::function<void()> prepare{};            // what each worker has to do for itself
    const KnownFailures* known = nullptr;       // these are counted, and do not end a batch

    const GameInfo& info() const { return game->info(); }
};

struct Setup {
    bool in_process = false;
    bool generates = true;  // or shrinks. Otherwise the game's own preparation is not needed
};

// Prepares the game and these engines. Throws Breakdown.
Executor make_executor(const ErasedGame& game, const std::vector<EngineId>& engines, Limits limits,
                       Setup setup = {});

// A part of the game without which the work cannot go on has failed.
class Breakdown : public std::runtime_error {
public:
    // `where` follows the game's name: ", case 7". `input` is shown if it is known.
    Breakdown(const GameInfo& game, Failure why, const std::string& where = "",
              const std::string& input = "");

    Failure failure;
};

// "shrinker 2 crashed with signal 11 (Segmentation fault)"
std::string failure_text(const GameInfo& game, const Failure& failure);

// Throws Breakdown if the job was cut short, or InputError if it was by the parser's refusal.
std::string bytes_of(const Executor& executor, Reply reply);

Reply run_once(const Executor& executor, const Job& job);

// Runs one piece of work in a fresh worker, and returns what it does. Throws as bytes_of() does.
template <class Work>
auto contain(const Executor& executor, const Work& work) {
    const Job job = [&](std::string_view) { return pack(work()); };
    return unpack<decltype(work())>(bytes_of(executor, run_once(executor, job)));
}

// Its text and size. Call it only in an executor.
TestCase printed(const ErasedGame& game, const AnyCase& input);

// The case that `make` builds, with its text and size.
TestCase describe(const Executor& executor, const std::function<AnyCase()>& make);

// A user's file, or standard input for "-". Notes skipped titles on standard error.
TestCase load_case(const Executor& executor, const std::string& path, bool may_be_sequence = false);

}  // namespace lockstep::detail
