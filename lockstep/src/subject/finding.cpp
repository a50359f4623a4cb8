#include "lockstep/src/subject/finding.hpp"

#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <tuple>

namespace lockstep::detail {

bool is_smaller(const Input& one, const Input& other) {
    const auto rank = [](const Input& it) {
        return std::tuple(it.source.is<Sequence>(), it.size, it.text.size(),
                          std::string_view(it.text));
    };
    return rank(one) < rank(other);
}

bool Finding::is(std::string_view by, std::string_view broken, std::string_view why) const {
    const bool any_cause = check == checks::crash && (cause.empty() || why.empty());
    return engine == by && check == broken && (cause == why || any_cause);
}

void Finding::take(const Failure& failure, const RunResult& result) {
    cause = failure.cause;
    operation = failure.actor.role == Role::engine ? failure.actor.index : 0;
    message = failure.message;
    expected = failure.expected;
    actual = failure.actual;
    run = result;
}

void Finding::warn(std::string warning) {
    constexpr std::size_t most_warnings = 10;
    if (warnings.size() < most_warnings && std::ranges::count(warnings, warning) == 0) {
        warnings.push_back(std::move(warning));
    }
}

std::string headline(const Finding& finding) {
    const std::string text = finding.subject + ": " + finding.engine + ' ' + finding.message;
    return printable(text.substr(0, text.find_last_not_of('\n') + 1));
}

std::string identity_text(const Finding& finding) {
    const std::string engine = finding.words.names_engines ? finding.engine + ' ' : "";
    return printable(finding.subject + ' ' + engine + finding.check);
}

int exit_code_for(const Finding& finding) {
    return finding.blames_oracle() ? exit_code::tool_failed : exit_code::finding;
}

}  // namespace lockstep::detail
