#pragma once

#include "lockstep/src/support/units.hpp"

#include <cstdio>
#include <string_view>

namespace lockstep::detail {

// Only on a terminal, and never under NO_COLOR.
bool wants_colour(std::FILE* stream);

// For the rest of the process, only print_result() reaches standard output. Whatever else is
// printed there, or waits in a buffer, goes to standard error. Safe before static initialisation.
void reserve_output_for_results();

// Results go to standard output. Throws if they cannot be written.
void print_result(std::string_view text);
void flush_results();

// One line on standard error, made printable(), in place of any live line.
void print_note(std::string_view line);

// Progress on standard error: redrawn in place on a terminal, and a line every so often in a log.
class LiveLine {
public:
    // A log gets its first line after that long.
    explicit LiveLine(Seconds first = Seconds(60)) : log_period_(first) {}
    LiveLine(const LiveLine&) = delete;
    LiveLine& operator=(const LiveLine&) = delete;
    ~LiveLine();

    // Whether show() is worth calling yet.
    bool due() const;
    void show(std::string_view text);

private:
    Seconds log_period_;
    Clock::time_point shown_ = Clock::now();
};

}  // namespace lockstep::detail
