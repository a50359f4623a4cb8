#include "lockstep/src/render/timeline.hpp"

#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::size_t column_width = 24;
constexpr std::size_t last_column = 16;

// "[2] ", or "[body] ".
std::string tag_of(std::size_t thread) {
    return thread == 0 ? "[body] " : fmt::format("[{}] ", thread);
}

// The body seldom has a row, and shares the first thread's column.
std::string start_of_row(std::size_t thread) {
    return std::string(column_width * (std::clamp<std::size_t>(thread, 1, last_column) - 1), ' ') +
           tag_of(thread);
}

}  // namespace

std::string timeline_row(std::uint32_t thread, std::string_view text) {
    return start_of_row(thread).append(text);
}

std::string timeline_html(std::string_view input) {
    constexpr std::size_t most_threads = 64;
    std::vector<std::vector<std::string>> rows = {{"the body"}};
    for (const std::string_view line : lines_of(input)) {
        for (std::size_t thread = 0; thread <= most_threads && line.starts_with("// "); ++thread) {
            const std::string start = "// " + start_of_row(thread);
            if (!line.starts_with(start)) continue;
            while (rows[0].size() <= thread)
                rows[0].push_back(fmt::format("thread {}", rows[0].size()));
            rows.emplace_back(thread).emplace_back(line.substr(start.size()));
        }
    }
    for (auto& row : rows) row.resize(rows[0].size());
    return rows.size() == 1 ? ""
                            : "<div class=\"timeline\">" +
                                  table_html(rows, std::string(rows[0].size(), 'l')) + "</div>";
}

}  // namespace lockstep::detail
