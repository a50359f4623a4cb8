#include "lockstep/src/support/terminal.hpp"

#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace lockstep::detail {
namespace {

bool live_line_is_up = false;
int reserved_output = -1;  // the original standard output, once it is kept for results

bool is_terminal(std::FILE* stream) {
    const char* const kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void write_error_stream(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_live_line() {
    if (live_line_is_up) write_error_stream("\r\x1b[K");
    live_line_is_up = false;
}

[[noreturn]] void fail_to_write() { throw_errno("cannot write to standard output"); }

}  // namespace

bool wants_colour(std::FILE* stream) {
    const char* const refusal = std::getenv("NO_COLOR");
    return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

void reserve_output_for_results() {
    if (reserved_output >= 0) return;
    reserved_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (reserved_output >= 0) dup2(STDERR_FILENO, STDOUT_FILENO);
}

void print_result(std::string_view text) {
    erase_live_line();
    // The duplicate has no buffer, which a forked worker would write again if it called exit().
    const bool written = reserved_output >= 0
                             ? write_all(reserved_output, text)
                             : std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
    if (!written) fail_to_write();
}

void flush_results() {
    if (std::fflush(stdout) != 0 && reserved_output < 0) fail_to_write();
}

void print_note(std::string_view line) {
    erase_live_line();
    std::fflush(stdout);  // keeps the two streams in order; a failure shows at the last flush
    write_error_stream(printable(line) + '\n');
}

LiveLine::~LiveLine() { erase_live_line(); }

bool LiveLine::due() const {
    static const Seconds period(wants_colour(stderr) ? 0.1 : is_terminal(stderr) ? 2 : 60);
    return Clock::now() - shown_ >= std::min(period, log_period_);
}

void LiveLine::show(std::string_view text) {
    shown_ = Clock::now();
    log_period_ = std::min(2 * log_period_, Seconds(60));
    if (!wants_colour(stderr)) {
        print_note(text);
        return;
    }
    // Only one row of the terminal can be redrawn.
    std::string line = printable(text);
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    winsize window{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1) {
        line.resize(cut_to(line, window.ws_col - 1U).size());
    }
    std::fflush(stdout);
    write_error_stream(fmt::format("\r{}\x1b[K", line));
    live_line_is_up = true;
}

}  // namespace lockstep::detail
