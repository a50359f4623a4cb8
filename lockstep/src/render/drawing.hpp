#pragma once

#include <lockstep/picture.hpp>

#include <string>
#include <vector>

namespace lockstep::detail {

struct TitledPicture {
    std::string title;
    Picture picture;
};

bool is_blank(const Picture& picture);

// Leaves marks only on tiles in which the two differ, if they have the same shape.
void mark_differences(Picture& one, Picture& other);

// Pictures side by side, as lines of text. Marked tiles stand in brackets, so colour is optional.
std::string draw(const std::vector<TitledPicture>& pictures, bool colour);

}  // namespace lockstep::detail
