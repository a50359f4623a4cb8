#include "lockstep/src/search/in_process.hpp"

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace lockstep::detail {

std::optional<std::string> check_here(const ErasedGame& game, const AnyCase& input,
                                      CheckPlan plan) {
    plan.illustrate = true;
    Beacon unwatched;
    const auto failures = game.check(input, plan, unwatched, nullptr).failures;
    if (failures.empty()) return std::nullopt;
    Finding finding = make_finding(game, input, failures.front(), Limits{});
    finding.also = other_properties(failures, failures.front());
    return finding_text(finding, {.in_full = true});
}

std::optional<std::string> check_text_form(const ErasedGame& game, const AnyCase& input) {
    const std::string text = game.print(input);
    std::string problem = "parses as another case";
    try {
        if (game.same(input, parse_case(game, text))) return std::nullopt;
    } catch (const InputError& error) {
        problem = fmt::format("does not parse: {}", error.what());
    }
    return fmt::format("{}: this printed case {}\n{}", game.info().name, problem,
                       indented(printable(text)));
}

std::optional<std::string> environment_value(const char* name) {
    const char* const value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

}  // namespace lockstep::detail
