#include <lockstep/libfuzzer.hpp>

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/search/confirm.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <cstdlib>

// libFuzzer is the source and the loop here, and it deals with crashes itself.

namespace lockstep::detail {
namespace {

[[noreturn]] void abort_with(const std::string& problem) {
    print_note(problem);
    std::abort();
}

std::vector<Lane> choose_engines(const Games& games) {
    try {
        std::vector<Lane> lanes;
        std::vector<std::string> names;
        if (const auto name = environment_value("LOCKSTEP_PROPERTY")) {
            if (are_properties(games)) names = {*name};
        }
        for (const auto& [game, engines] :
             select_games(games, names, environment_value("LOCKSTEP_ENGINE"))) {
            lanes.push_back({make_executor(*game, engines, {}, {.in_process = true}),
                             {{}, {.engines = engines, .illustrate = true}}});
        }
        return lanes;
    } catch (const InputError& error) {
        print_note(std::string("LOCKSTEP_ENGINE or LOCKSTEP_PROPERTY: ") + error.what());
        std::_Exit(exit_code::bad_input);  // libFuzzer would take a plain exit for a finding
    }
}

}  // namespace

void fuzz_engines(const Games& games, std::span<const std::uint8_t> bytes) {
    static auto lanes = choose_engines(games);  // a program has only one fuzz target
    for (Lane& lane : lanes) {
        lane.task.source =
            numbered(1, [&](std::uint64_t) { return lane.executor.game->decode(bytes); });
        const Outcome outcome = run_batch(lane.executor, lane.task, {{0, 1}});
        if (!outcome.failed()) continue;
        Finding finding = findings_in(lane.executor, outcome).front();
        if (lane.executor.info().is_property) confirm(lane.executor, finding);  // for its values
        abort_with(finding_text(finding, {.in_full = true}));
    }
}

void fuzz_parsers(const Games& games, std::span<const std::uint8_t> bytes) {
    for (const AnyGame& any : games) {
        const ErasedGame& game = any.erased();
        try {
            std::string note;
            const AnyCase input = parse_file(game, {bytes.begin(), bytes.end()}, "input", note);
            if (const Reason fault = text_form_fault(game, input)) {
                abort_with(game.info().name + ": this printed case " + *fault + '\n' +
                           indented(game.print(input)));
            }
        } catch (const InputError& refusal) {
            if (printable(refusal.what()) != refusal.what()) {
                abort_with("a refusal repeats control codes from the input");
            }
        }
    }
}

}  // namespace lockstep::detail
