#pragma once

#include <cstdint>
#include <string_view>

// Makes a worker notice what the code under test did to its memory. See also audit().

namespace lockstep::detail {

// LeakSanitizer's words, which are the cause of such a finding.
inline constexpr std::string_view leak_report = "detected memory leaks";

// What ASan needs beyond a case's own memory, as it holds on to what is freed.
std::uint64_t sanitizer_overhead();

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
