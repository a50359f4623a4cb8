#include "lockstep/src/execute/sanitizers.hpp"

#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace lockstep::detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view any_sanitizer = "Sanitizer: ";
constexpr std::string_view ubsan = ": runtime error: ";

std::string_view rest_of_line(std::string_view text, std::size_t from) {
    return text.substr(from, text.find('\n', from) - from);
}

// Frames are listed from the innermost, so this is the user's line nearest to the fault.
int first_line_in(std::string_view report, std::string_view source_name) {
    const std::string place = fmt::format("{}:", source_name);
    for (std::size_t at = report.find(place); at != nowhere; at = report.find(place, at + 1)) {
        if (at > 0 && report[at - 1] != '/' && report[at - 1] != ' ') continue;
        const std::string_view digits = report.substr(at + place.size());
        int line = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), line);
        if (line > 0) return line;
    }
    return 0;
}

std::optional<std::string> describe_asan(std::string_view errors, std::string_view headline) {
    const std::string_view kind = headline.substr(0, headline.find_first_of(" :"));
    if (kind == "ABRT") {
        // The standard library's own checks abort; so does the user's assert(), which is a crash.
        const std::size_t at = errors.rfind(": Assertion '");
        if (at == nowhere) return std::nullopt;
        return fmt::format("a standard container is misused{}", rest_of_line(errors, at));
    }
    if (kind == "SEGV") return "an access to an invalid address";
    if (kind == "attempting") return std::string(headline.substr(0, headline.find(" on ")));
    const auto has = [&](std::string_view part) { return kind.find(part) != nowhere; };
    if (has("buffer-") || has("use-after") || has("overlap") || has("mismatch") ||
        has("negative-size") || has("unknown-crash")) {
        return std::string(kind);
    }
    return std::nullopt;
}

}  // namespace

std::size_t find_sanitizer_report(std::string_view output) {
    const std::size_t at = std::min(output.find(any_sanitizer), output.find(ubsan));
    return at == nowhere ? at : output.rfind('\n', at) + 1;
}

std::string kind_of_report(std::string_view report) {
    const std::string_view line = rest_of_line(report, 0);
    const std::string_view marker = line.find(ubsan) == nowhere ? any_sanitizer : ubsan;
    std::string_view kind = line.substr(line.find(marker) + marker.size());
    kind = kind.substr(0, std::min(kind.find(" on "), kind.find_first_of("0123456789:'(")));
    return std::string(kind.substr(0, kind.find_last_not_of(" -") + 1));
}

std::string place_of_report(std::string_view report) {
    const std::string_view first = rest_of_line(report, 0);
    if (const std::size_t at = first.find(ubsan); at != nowhere) {
        const std::string_view place = first.substr(0, first.rfind(':', at - 1));
        return std::string(place.substr(place.rfind('/') + 1));
    }
    // Where the stack runs out is luck.
    if (first.find("stack-overflow") != nowhere) return {};
    constexpr std::array not_theirs = {
        "/usr/include/", "/include/c++/", "san.so", "sanitizer",     "compiler-rt",     "libc.so",
        "libstdc++",     "sysdeps/",      " __",    " operator new", " operator delete"};
    bool in_stack = false;
    // "#1 0x55d0c in parse(char const*) /home/a.cpp:12", or from TSan without the address.
    for (const std::string_view line : lines_of(report)) {
        const std::string frame = trimmed(line);
        if (std::exchange(in_stack, frame.starts_with('#')) && !in_stack) break;
        const auto is_in_frame = [&](const char* it) { return frame.find(it) != nowhere; };
        if (!in_stack || std::ranges::any_of(not_theirs, is_in_frame)) continue;
        const std::size_t named = frame.find(" in ");
        const std::size_t start = named == nowhere ? frame.find(' ') + 1 : named + 4;
        std::string name = with_replaced(frame.substr(start), "(anonymous namespace)::", "");
        name.resize(std::min(name.size(), name.find_first_of("( ")));
        const bool is_library = name.starts_with("0x") || is_in_frame(" std::") ||
                                name.starts_with("mem") || name.starts_with("str") ||
                                name == "free";
        if (!is_library || is_in_frame(".c")) return name;
    }
    return {};
}

std::string failed_assertion(std::string_view printed) {
    const std::size_t at = printed.rfind(": Assertion ");
    if (at == nowhere) return {};
    // "tests: a.cpp:12: int half(int): Assertion `x' failed." The line's number would not last.
    const std::string_view line = rest_of_line(printed, printed.rfind('\n', at) + 1);
    const std::size_t start = line.rfind(": ", line.rfind(": Assertion ") - 1);
    const std::size_t begin = start == nowhere ? 0 : start + 2;
    return printable(line.substr(begin, line.rfind(" failed") - begin));
}

std::string describe(const SanitizerReport& report, std::string_view source_name) {
    const std::string line = report.line > 0 ? fmt::format(":{}", report.line) : "";
    return printable(fmt::format("{}{}: {}", source_name, line, report.what));
}

std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors,
                                                     std::string_view source_name) {
    constexpr std::string_view asan = "ERROR: AddressSanitizer: ";
    if (const std::size_t at = errors.rfind(asan); at != nowhere) {
        const auto what = describe_asan(errors, rest_of_line(errors, at + asan.size()));
        const int line = first_line_in(errors.substr(at), source_name);
        if (!what || (line == 0 && errors.find("SEGV", at) != nowhere)) return std::nullopt;
        return SanitizerReport{line, *what};
    }
    if (const std::size_t at = errors.rfind(ubsan); at != nowhere) {
        const std::size_t line_start = errors.rfind('\n', at) + 1;  // 0 on the first line
        return SanitizerReport{first_line_in(errors.substr(line_start), source_name),
                               std::string(rest_of_line(errors, at + ubsan.size()))};
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
