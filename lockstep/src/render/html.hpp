#pragma once

#include "lockstep/src/render/drawing.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// Any bytes as text, for an element or a quoted attribute.
std::string escape_html(std::string_view text);

// Pictures side by side. Each tile is a <td>, with the class "marked" if it is.
std::string pictures_html(const std::vector<TitledPicture>& pictures);

// A page that needs and loads nothing else, with the styles for pictures and tables.
// `body` and `style` are markup; `title` is text.
std::string html_page(std::string_view title, std::string_view body, std::string_view style = {});

}  // namespace lockstep::detail
