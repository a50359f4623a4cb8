#include "lockstep/src/finding/finding.hpp"

#include "lockstep/src/game/sequence.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>

namespace lockstep::detail {

AnyCase TestCase::value(const ErasedGame& game) const {
    return make ? make() : parse_input(game, text);
}

bool is_smaller(const TestCase& one, const TestCase& other) {
    return std::pair(is_sequence(one.text), one.size) <
           std::pair(is_sequence(other.text), other.size);
}

bool Finding::is(std::string_view by, std::string_view broken, std::string_view why) const {
    const bool any_cause = property == property::crash && (cause.empty() || why.empty());
    return engine == by && property == broken && (cause == why || any_cause);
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
    const std::string text = finding.game + ": " + finding.engine + ' ' + finding.message;
    return printable(text.substr(0, text.find_last_not_of('\n') + 1));
}

int exit_code_for(const Finding& finding) {
    return finding.blames_oracle() ? exit_code::tool_failed : exit_code::finding;
}

}  // namespace lockstep::detail
