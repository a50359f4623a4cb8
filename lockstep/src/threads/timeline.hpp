#pragma once

#include <cstdint>
#include <string>

// What the threads did, as notes of a case that is being shown.
namespace lockstep::detail::threads {

// "stack.hpp:12": the innermost of the user's own lines on this thread's stack.
std::string place_in_users_code();

// "thread 2", or "the body".
std::string thread_name(std::uint32_t number);

void begin_timeline();
// In that thread's column.
void add_to_timeline(std::uint32_t thread, const std::string& text);

}  // namespace lockstep::detail::threads
