#include <lockstep/libfuzzer.hpp>

#include "lockstep/src/core/case_file.hpp"
#include "lockstep/src/core/catalogue.hpp"
#include "lockstep/src/core/in_process.hpp"
#include "lockstep/src/process/exit_code.hpp"
#include "lockstep/src/text/terminal.hpp"
#include "lockstep/src/text/unicode.hpp"

#include <cstdlib>

namespace lockstep::detail {
namespace {

void abort_on(const std::optional<std::string>& problem) {
    if (!problem) return;
    print_note(*problem);
    std::abort();
}

CheckPlan choose_engines(const AnyGame& game) {
    try {
        const auto engine = environment_value("LOCKSTEP_ENGINE");
        return {select_targets({game}, {game.erased().info().name}, engine).front().engines};
    } catch (const InputError& error) {
        print_note(std::string("LOCKSTEP_ENGINE: ") + error.what());
        std::_Exit(exit_code::bad_input);  // libFuzzer would take a plain exit for a finding
    }
}

}  // namespace

void fuzz_engines(const AnyGame& game, std::span<const std::uint8_t> bytes) {
    static const CheckPlan plan = choose_engines(game);  // a program has one target
    abort_on(check_here(game.erased(), game.erased().decode(bytes), plan));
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
