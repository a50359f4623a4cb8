#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

struct Point {
    double seconds;
    double value;
};

struct Series {
    std::string name;
    std::vector<Point> points;
};

// An inline SVG of values over time. The value axis runs from 0 to at least `least_top`.
std::string line_plot(std::string_view title, const std::vector<Series>& series,
                      double least_top = 1);

}  // namespace lockstep::detail
