#pragma once

// Flags that Lockstep cannot work with end the build, with their cause.

#if !defined(__cpp_rtti) || !defined(__cpp_exceptions)
#error "Files that include Lockstep need RTTI and exceptions: add -frtti -fexceptions for them"
#endif

namespace lockstep::detail {

// That mode changes the layout of containers. Only one of the two is defined, so a mismatch is a
// link error that names it.
// NOLINTBEGIN(readability-identifier-naming)
bool Lockstep_was_built_without_GLIBCXX_DEBUG_so_drop_it_or_build_Lockstep_with_it_too();
bool Lockstep_was_built_with_GLIBCXX_DEBUG_so_define_it_here_too();
// NOLINTEND(readability-identifier-naming)

#ifdef _GLIBCXX_DEBUG
#define LOCKSTEP_DETAIL_SAME_LAYOUT \
    Lockstep_was_built_without_GLIBCXX_DEBUG_so_drop_it_or_build_Lockstep_with_it_too
#else
#define LOCKSTEP_DETAIL_SAME_LAYOUT Lockstep_was_built_with_GLIBCXX_DEBUG_so_define_it_here_too
#endif

[[maybe_unused]] static const bool has_same_layout = LOCKSTEP_DETAIL_SAME_LAYOUT();

}  // namespace lockstep::detail
