#pragma once

#include <functional>
#include <string>
#include <vector>

namespace lockstep::detail {

struct Point {
    double x;
    double y;
};

struct Series {
    std::string name;
    std::vector<Point> points;
};

struct Bar {
    std::string group;
    std::string series;
    double value;
    std::string label;
};

struct Axis {
    std::function<std::string(double)> label;
    double least_end = 0;      // a linear one runs from 0 to at least this
    bool logarithmic = false;  // and then it has whole powers of ten
    int parts = 0;             // if not 0, so many equal ones take the place of round numbers
};

// An SVG image, drawn from the top down, for a file of its own or for a page. Words may hold any
// bytes.
class Chart {
public:
    // Each name gets a colour, and a place in the legend.
    Chart(const std::string& title, std::vector<std::string> names, double width);

    // With a line at 1.
    void bars(std::string_view heading, const std::vector<Bar>& all);
    void lines(std::string_view heading, const std::vector<Series>& all, const Axis& across,
               const Axis& up);

    std::string svg() const;

private:
    std::string_view colour(const std::string& name) const;
    void text(Point at, std::string_view anchor, std::string_view words);
    void box(Point corner, double width, std::string_view ink);
    void line(Point from, Point to, std::string_view ink);
    void section(std::string_view heading);

    std::string title_;
    std::vector<std::string> names_;
    double width_;
    double left_ = width_ / 4.5;
    double right_ = width_ * 0.9;
    double y_ = 26;
    std::string shapes_;
};

}  // namespace lockstep::detail
