#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// A schedule is shown among a case's notes, with a column for each thread.
namespace lockstep::detail {

std::string timeline_row(std::uint32_t thread, std::string_view text);

// A table of the rows in a case's text. Empty if it has none.
std::string timeline_html(std::string_view input);

}  // namespace lockstep::detail
