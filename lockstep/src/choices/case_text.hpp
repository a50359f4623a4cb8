#pragma once

#include "lockstep/src/choices/record.hpp"

#include <string>
#include <string_view>

// A property's case as text: its values as C++, for people, and then one line that gives the case.
//
//     std::string bytes = "aa";
//     // case "1 0 1 0*2 #4:9f3a61c2"
//
// That has the choices, and the length and hash of the values, which tell if the choices still mean
// the same. A case that has not been recorded is "seed S ORDINAL" or "bytes 1 2 3".

namespace lockstep::detail {

// "1 0*3 ", which values_in() reads.
std::string token_for(const Values& values);
std::string case_line(std::string_view token);
std::string case_text(const Record& record, std::string transcript);

bool is_property_case(std::string_view text);
// Whether it is one that has its choices.
bool is_recorded(std::string_view text);
// What is within the quotes of the last line, and all before that line. Other text is all shown.
std::string_view token_of(std::string_view text);
std::string_view shown_part(std::string_view text);

// Throws InputError.
Values values_in(std::string_view token);
// Whether the transcript starts with the values that the token's had.
bool still_means(std::string_view token, std::string_view transcript);

}  // namespace lockstep::detail
