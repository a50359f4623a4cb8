#include "lockstep/src/adapters/gtest/case_report.hpp"

#include <lockstep/property.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

CaseReport* CaseReport::current = nullptr;

CaseReport::CaseReport(const std::vector<std::string>& sides)
    : ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr), side_names(sides) {
    current = this;
}

CaseReport::~CaseReport() { current = nullptr; }

void CaseReport::fail(const char* property, std::string cause, const std::string& message) {
    constexpr int most_failures = 4;
    constexpr std::size_t most_lines = 40;
    constexpr std::size_t most_columns = 2000;
    if (++failures_ > most_failures) return;
    std::string text;
    for (const std::string_view line : lines_of(message)) {
        const std::string_view kept = cut_to(line, most_columns);
        text.append(kept) += kept == line ? "\n" : "...\n";
    }
    text = head(text, most_lines);
    if (failure) {
        failure->message += "and " + text;
    } else {
        const Actor actor = beacon->actor;
        failure = {
            {actor.engine, Role::engine, actor.index}, property, text, {}, {}, std::move(cause)};
    }
}

void CaseReport::ReportTestPartResult(const testing::TestPartResult& result) {
    const NotUnderTest ours;
    // EXPECT_NO_THROW, say, has caught the rejection.
    if (!CaseScope::rejection().empty()) return;
    const std::string place = source_place(result.file_name() == nullptr ? "?" : result.file_name(),
                                           result.line_number());
    if (result.failed()) {
        fail(property::assertion, place, fmt::format("fails at {}:\n{}", place, result.message()));
    } else if (result.skipped()) {
        const std::string_view why = result.message();
        skipped = fmt::format("{} at {}{}", skip_rejection, place,
                              why.empty() ? "" : ": " + excerpt(why, 200));
    }
}

}  // namespace lockstep::detail

void lockstep::label(std::string_view name) {
    const detail::NotUnderTest ours;
    detail::CaseReport* const report = detail::CaseReport::current;
    if (report != nullptr && std::ranges::count(report->labels, name) == 0) {
        report->labels.emplace_back(name);
    }
}
