#pragma once

#include <string>
#include <string_view>
#include <vector>

// The little that `check` has to understand of a source file.

namespace lockstep::detail {

struct JavaLayout {
    std::string public_class;  // after which the file must be named
    std::string main_class;    // as `java` wants it: "puzzle.Outer$Inner"
};

// A name is empty where the source has no such class.
JavaLayout java_layout(std::string_view source);

// The quoted names in calls that open a file, outside comments. /dev/stdin is not a file here.
std::vector<std::string> files_opened_by(std::string_view source);

}  // namespace lockstep::detail
