#pragma once

#include <lockstep/detail/subject.hpp>

#include <cstdint>
#include <string_view>

// Makes a worker notice what the code under test did to its memory, and what it left running. See
// also audit().

namespace lockstep::detail {

// LeakSanitizer's words, which are the cause of such a finding.
inline constexpr std::string_view leak_report = "detected memory leaks";

// What ASan needs beyond a case's own memory, as it holds on to what is freed.
std::uint64_t sanitizer_overhead();

// What a sanitizer or valgrind has reported so far is no case's doing.
void begin_audits();

// UBSan reports a line only once, and a fork inherits that.
bool has_sanitizer_reported();

bool has_thread_sanitizer();
// ThreadSanitizer remembers four accesses to a word, and old ones can crowd out those that race.
void forget_accesses();
bool is_under_valgrind();
void mark_as_set(std::string_view bytes);  // for valgrind

// The threads that there are now are not waited for.
void expect_threads();

// What the cases so far have left behind: a failure on a thread that has outlived them, or a leak.
std::optional<Failure> look_back(const Subject& subject, bool wants_leaks);

// Throws std::bad_alloc if this worker has been over its limit.
void check_memory_peak();

// Whether workers look for leaks. They can only under LeakSanitizer.
extern bool looks_for_leaks;

// If it has, LeakSanitizer has printed its report.
bool has_leaked();
void exit_if_leaked();

// What a write past a block hits depends on the holes in the heap, and whether anything notices
// depends on later allocations. Around one case, these two make both the same in every process.
// An inherited hole lies beside blocks that are never freed, where nothing would notice.
void fill_heap_holes();
void exercise_heap();

}  // namespace lockstep::detail
