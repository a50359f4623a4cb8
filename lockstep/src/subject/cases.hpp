#pragma once

#include <lockstep/concepts.hpp>
#include <lockstep/detail/subject.hpp>

// Any form of case, for any subject. All but the first run the user's code.
namespace lockstep::detail {

// Text that Lockstep has printed. Throws InputError for a damaged sequence.
Input stored_input(const std::string& text, std::size_t size = 0);

// If it skips a file's titles, it says so in `note`. Throws InputError.
Case parse(const Subject& subject, const Text& text, std::string* note = nullptr);

// Nothing if it is rejected as it is drawn, or turns out to be no case.
std::optional<Case> build(const Subject& subject, Case any);

// The rest take what build() gives.
Input describe(const Subject& subject, const Case& built);
Result run_case(const Subject& subject, const Case& built, const CheckPlan& plan, Tally* tally);
// What is wrong, unless parsing its text gives the same case.
Reason text_form_fault(const Subject& subject, const Case& built, const std::string& text);

// Nothing if the text is no sequence. Throws InputError.
std::optional<Sequence> sequence_in(std::string_view text);
Input describe(const Sequence& sequence);

// It stops at the first failure that the plan is for. With one engine, any death is put down to
// that engine.
Result run_each(const Subject& subject, const Sequence& sequence, const CheckPlan& plan);

// Every case but the last replaced by the shortest, which is enough when only their number matters.
Candidates<Case> uniform_sequence(const Case& input);
Candidates<Case> shorter_sequences(const Case& input);
// All copies of one case replaced by a candidate of the subject's shrinker.
Candidates<Case> simpler_entries(const Subject& subject, std::size_t shrinker, const Case& input);

}  // namespace lockstep::detail
