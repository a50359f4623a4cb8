#include "lockstep/src/property/case_report.hpp"

#include <lockstep/property.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {

CaseReport* CaseReport::current = nullptr;

CaseReport::CaseReport(const std::vector<std::string>& sides) : side_names(sides) {
    current = this;
}

CaseReport::~CaseReport() { current = nullptr; }

void CaseReport::fail(const char* check, std::string cause, const std::string& message) {
    constexpr int most_failures = 4;
    constexpr std::size_t most_lines = 40;
    if (++failures_ > most_failures) return;
    const std::string text = abridged(message, most_lines);
    if (failure) {
        failure->message += "and " + text;
    } else {
        const Actor actor = beacon->actor;
        failure = {
            {actor.engine, Role::engine, actor.index}, check, text, {}, {}, std::move(cause)};
    }
}

void CaseReport::fail_assertion(const std::string& place, std::string_view message) {
    // EXPECT_NO_THROW, say, has caught the rejection.
    if (!CaseScope::rejection().empty()) return;
    fail(checks::assertion, place, fmt::format("fails at {}:\n{}", place, message));
}

void CaseReport::skip(const std::string& place, std::string_view why) {
    skipped = fmt::format("{} at {}{}", skip_rejection, place,
                          why.empty() ? "" : ": " + excerpt(why, 200));
}

}  // namespace lockstep::detail

void lockstep::label(std::string_view name) {
    const detail::NotUnderTest ours;
    detail::CaseReport* const report = detail::CaseReport::current;
    if (report != nullptr && std::ranges::count(report->labels, name) == 0) {
        report->labels.emplace_back(name);
    }
}
