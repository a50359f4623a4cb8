#pragma once

#include <lockstep/picture.hpp>

#include <string>
#include <string_view>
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

// Any bytes as text, for an element or a quoted attribute.
std::string escape_html(std::string_view text);

// An element that holds text. `kind` is its class.
std::string element(std::string_view tag, std::string_view text, std::string_view kind = {});
// The first row has the headings. `alignment` is as for table().
std::string table_html(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment);

// Pictures side by side. Each tile is a <td>, with the class "marked" if it is.
std::string pictures_html(const std::vector<TitledPicture>& pictures);

// A page that needs and loads nothing else, with the styles for pictures and tables.
// `body` and `style` are markup; `title` is text.
std::string html_page(std::string_view title, std::string_view body, std::string_view style = {});

}  // namespace lockstep::detail
