#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// Maps a range of values to a range of pixels.
struct Scale {
    double low;
    double high;
    double from;
    double to;

    double operator()(double value) const;
};

// An image, drawn in pixels from its top left. Words may hold any bytes; an ink is a CSS colour.
class Svg {
public:
    struct Pixel {
        double x;
        double y;
    };

    // `anchor` is "start", "middle" or "end".
    void text(Pixel at, std::string_view anchor, std::string_view words);
    void heading(Pixel at, std::string_view words);
    void box(Pixel corner, double width, double height, std::string_view ink);
    void dot(Pixel centre, std::string_view ink);
    void line(Pixel from, Pixel to, std::string_view ink);
    void curve(const std::vector<Pixel>& points, std::string_view ink);

    // An <svg> element, for a file of its own or for a page.
    std::string markup(double width, double height, std::string_view title) const;

private:
    std::string shapes_;
};

}  // namespace lockstep::detail
