#pragma once

#include "lockstep/src/choices/record.hpp"

#include <string>
#include <string_view>

// A drawn case as text: its values as C++, for people, and then one line that gives the case.
//
//     std::string bytes = "aa";
//     // case "1 0 1 0*2 #4:9f3a61c2"
//
// That has the choices, and the length and hash of the values, which tell if the choices still mean
// the same. A case that has not been recorded is "seed S ORDINAL all", "number INDEX ...", "bytes 1
// 2 3", "example INDEX HASH" or "file 7b7d".
namespace lockstep::detail {

// "1 0*3 ", and back. The second throws InputError.
std::string token_for(const Values& values);
Values values_in(std::string_view token);

std::string case_line(std::string_view token);

// Of Seeded, Choices, Enumerated, Bytes or Given.
Input drawn_input(const Case& drawn);
// Nothing if the text has no such line. Throws InputError.
std::optional<Case> drawn_case_in(std::string_view text);

// A case that has just run, with the values that it showed.
Input recorded_input(const Record& record, const std::string& transcript);

// What is within the quotes of the last line, and all before that line. Other text is all shown.
std::string_view token_of(std::string_view text);
std::string_view shown_part(std::string_view text);
// Whether it is of a Given case.
bool is_given(std::string_view text);

// Unless it does, nothing can tell whether its choices still give the same values.
bool shows_all_values(std::string_view text);

// Whether the transcript starts with the values that the stored case had.
bool still_means(const Choices& stored, std::string_view transcript);

}  // namespace lockstep::detail
