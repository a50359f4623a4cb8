#include "lockstep/src/support/terminal.hpp"

#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace lockstep::detail {
namespace {

bool live_line_is_up = false;

bool is_terminal(std::FILE* stream) {
    const char* const kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void write_error_stream(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_live_line() {
    if (live_line_is_up) write_error_stream("\r\x1b[K");
    live_line_is_up = false;
}

[[noreturn]] void fail_to_write() {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

bool wants_colour(std::FILE* stream) {
    const char* const refusal = std::getenv("NO_COLOR");
    return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

void print_result(std::string_view text) {
    erase_live_line();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_results() {
    if (std::fflush(stdout) != 0) fail_to_write();
}

void print_note(std::string_view line) {
    erase_live_line();
    std::fflush(stdout);  // keeps the two streams in order; a failure shows at the last flush
    write_error_stream(std::string(line) + '\n');
}

LiveLine::~LiveLine() { erase_live_line(); }

bool LiveLine::due() const {
    static const Seconds period(wants_colour(stderr) ? 0.1 : is_terminal(stderr) ? 2 : 60);
    return Clock::now() - shown_ >= period;
}

void LiveLine::show(std::string_view text) {
    shown_ = Clock::now();
    if (!wants_colour(stderr)) {
        print_note(text);
        return;
    }
    winsize window{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1) {
        text = text.substr(0, window.ws_col - 1U);  // a line that wraps cannot be redrawn
    }
    std::fflush(stdout);
    write_error_stream(fmt::format("\r{}\x1b[K", text));
    live_line_is_up = true;
}

}  // namespace lockstep::detail
