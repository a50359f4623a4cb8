#pragma once

#include <lockstep/detail/subject.hpp>

namespace lockstep::detail {

// Nothing if the text is no sequence. Throws InputError.
std::optional<Sequence> sequence_in(std::string_view text);
Input describe(const Sequence& sequence);

// It stops at its first failure. With one engine, any death is put down to that engine.
Result run_each(const Subject& subject, const Sequence& sequence, const CheckPlan& plan);

// Every case but the last replaced by the shortest, which is enough when only their number matters.
Candidates<Case> uniform_sequence(const Case& input);
Candidates<Case> shorter_sequences(const Case& input);
// All copies of one case replaced by a candidate of the subject's shrinker.
Candidates<Case> simpler_entries(const Subject& subject, std::size_t shrinker, const Case& input);

}  // namespace lockstep::detail
