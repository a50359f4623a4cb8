#pragma once

#include <string>
#include <vector>

namespace lockstep::detail {

// Lines of name="word", as libFuzzer and AFL++ read them; or a folder with a file for each word.
// Throws InputError.
std::vector<std::string> read_dictionary(const std::string& path);

}  // namespace lockstep::detail
