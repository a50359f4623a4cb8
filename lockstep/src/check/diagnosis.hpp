#pragma once

#include "lockstep/src/check/judge.hpp"
#include "lockstep/src/check/known_mistakes.hpp"
#include "lockstep/src/check/programs/program_under_test.hpp"
#include "lockstep/src/check/small_cases.hpp"

#include <string>
#include <vector>

// Explaining a program's failure.
namespace lockstep::detail {

// Causes of a failure that lie outside the game's rules, each with what to do about it: debug
// text, a local file, undefined behaviour. It may run the program a few times to be sure.
std::vector<std::string> hints_for(const ProgramUnderTest& program, const Finding& finding);

// Whether the input can be put under this name without leaving the working folder.
bool stays_in_folder(const std::string& name);

// The program's answer is wrong after this move, and not before it.
struct WrongMove {
    std::size_t number = 0;  // from 1
    bool is_first = false;   // answers can part and meet again, so only every prefix can tell
};

// Runs the prefixes of a wrongly answered input in order, and bisects what `time` leaves untried.
// Nothing if the game has no moves.
std::optional<WrongMove> find_wrong_move(const Judge& judge, const Input& input, Seconds time);

struct Diagnosis {
    std::vector<EngineId> mutants;  // several only if no input told them apart
    std::size_t inputs = 0;         // on which they and the program gave the same answer
    std::size_t wrong_answers = 0;  // among those
    bool is_partial = false;        // on other inputs they differ
};

// The mutant whose answers are the program's on every input tried, or failing that on many small
// ones. A guess would mislead, so with too little evidence there is no diagnosis.
std::optional<Diagnosis> diagnose(const Judge& judge, KnownMistakes& mistakes,
                                  const Finding& finding, std::uint64_t seed, Seconds time);

// For a program that makes a mutant's mistake only sometimes, or makes another too: the one suspect
// that has its wrong answers on several small inputs.
std::optional<Diagnosis> diagnose_in_part(const Judge& judge, KnownMistakes& mistakes,
                                          const std::vector<EngineId>& suspects,
                                          const SolvedCases& small, Seconds time);

// Runs the program on the chosen inputs, for its answers alone. `visit` gets each one's index among
// `inputs`.
void for_each_answer(const Judge& judge, const std::vector<Input>& inputs,
                     const std::vector<std::size_t>& chosen, Budget& budget,
                     const std::function<void(std::size_t, const Outcome&)>& visit);

}  // namespace lockstep::detail
