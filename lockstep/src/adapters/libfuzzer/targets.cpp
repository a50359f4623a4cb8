#include <lockstep/libfuzzer.hpp>

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/search/in_process.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/terminal.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <cstdlib>

namespace lockstep::detail {
namespace {

void abort_on(const std::optional<std::string>& problem) {
    if (!problem) return;
    print_note(*problem);
    std::abort();
}

std::vector<Target> choose_engines(const Games& games) {
    try {
        return select_targets(games, {}, environment_value("LOCKSTEP_ENGINE"));
    } catch (const InputError& error) {
        print_note(std::string("LOCKSTEP_ENGINE: ") + error.what());
        std::_Exit(exit_code::bad_input);  // libFuzzer would take a plain exit for a finding
    }
}

}  // namespace

void fuzz_engines(const Games& games, std::span<const std::uint8_t> bytes) {
    static const auto targets = choose_engines(games);  // a program has only one fuzz target
    for (const auto& [game, engines] : targets) {
        abort_on(check_here(*game, game->decode(bytes), {engines}));
    }
}

void fuzz_parsers(const Games& games, std::span<const std::uint8_t> bytes) {
    const std::string text = to_utf8({bytes.begin(), bytes.end()});
    for (const AnyGame& game : games) {
        try {
            abort_on(check_text_form(game.erased(), parse_case(game.erased(), text)));
        } catch (const InputError& refusal) {
            if (printable(refusal.what()) != refusal.what()) {
                abort_on("a refusal repeats control codes from the input");
            }
        }
    }
}

}  // namespace lockstep::detail
