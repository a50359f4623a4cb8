#pragma once

#include <string>
#include <string_view>
#include <vector>

// Writes a property's values and calls to the tape as C++, while its case runs.

namespace lockstep::detail {

// The call in hand has this until it returns, so a crash leaves it in place.
inline constexpr std::string_view wrong_call = ");  // <- goes wrong\n";

// For the case in hand, while `showing` is set. Each argument gets the next of these names.
void begin_transcript(const std::vector<std::string>& parameters);
// What is shown until end_call() becomes this call's arguments.
void show_call(std::string_view name);
void end_call();

}  // namespace lockstep::detail
