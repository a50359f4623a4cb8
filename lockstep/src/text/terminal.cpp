#include "lockstep/src/text/terminal.hpp"

#include "lockstep/src/text/unicode.hpp"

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

std::size_t width_of(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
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

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char c) {
        return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
               std::string_view("_-./:,+@%").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    // Control codes are spelt out, which needs $'...'.
    const bool spelt_out = printable(text) != text || text.find('\n') != std::string_view::npos;
    std::string quoted;
    for (const char c : text) {
        if (c == '\'') {
            quoted += spelt_out ? "\\'" : "'\\''";
        } else if (c == '\n') {
            quoted += "\\n";
        } else {
            quoted.append(spelt_out && c == '\\' ? 2 : 1, c);
        }
    }
    return fmt::format("{}'{}'", spelt_out ? "$" : "", printable(quoted));
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string indented(std::string_view text, std::string_view margin) {
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines.append(line.empty() ? "" : margin).append(line) += '\n';
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::string head(std::string_view text, std::size_t most_lines) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    if (lines <= most_lines) return std::string(text);
    std::size_t end = 0;
    for (std::size_t line = 0; line < most_lines; ++line) end = text.find('\n', end) + 1;
    return fmt::format("{}... and {}\n", text.substr(0, end),
                       counted(lines - most_lines, "more line"));
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths.at(i) = std::max(widths.at(i), width_of(row[i]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width_of(row[i]), ' ');
            line.append(alignment[i] == 'r' ? padding + row[i] : row[i] + padding).append("  ");
        }
        text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

}  // namespace lockstep::detail
