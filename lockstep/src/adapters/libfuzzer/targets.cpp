#include <lockstep/detail/mains.hpp>
#include <lockstep/libfuzzer.hpp>

#include "lockstep/src/render/finding_text.hpp"
#include "lockstep/src/search/confirm.hpp"
#include "lockstep/src/simulation/simulation.hpp"
#include "lockstep/src/subject/cases.hpp"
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

std::vector<Lane> choose_lanes(const Subjects& subjects, const std::optional<std::string>& name) {
    try {
        std::vector<Lane> lanes;
        for (const auto& [subject, engines] :
             select(subjects, name ? std::vector{*name} : std::vector<std::string>(),
                    environment_value("LOCKSTEP_ENGINE"))) {
            lanes.push_back(
                {make_executor(*subject, engines, {}, {.in_process = true}), {{}, {engines}}});
        }
        return lanes;
    } catch (const InputError& error) {
        print_note(std::string(name ? "LOCKSTEP_PROPERTY: " : "LOCKSTEP_ENGINE: ") + error.what());
        std::_Exit(exit_code::bad_input);  // libFuzzer would take a plain exit for a finding
    }
}

void fuzz(std::vector<Lane>& lanes, std::span<const std::uint8_t> bytes) {
    for (Lane& lane : lanes) {
        lane.task.source.at = [&](std::uint64_t) { return Bytes(bytes.begin(), bytes.end()); };
        const Outcome outcome{run_batch(lane.executor, lane.task, {{0, 1}})};
        if (!outcome.failed()) continue;
        Finding finding = findings_in(lane.executor, outcome).front();
        finding.input.source = lane.task.source.at(0);
        confirm(lane.executor, finding);  // for its pictures and values
        abort_with(finding_text(finding, {.in_full = true}));
    }
}

}  // namespace

// A program has only one fuzz target.
void fuzz_engines(const Games& games, std::span<const std::uint8_t> bytes) {
    static auto lanes = choose_lanes(subjects_of(games), std::nullopt);
    fuzz(lanes, bytes);
}

void fuzz_properties(const Subjects& subjects, std::span<const std::uint8_t> bytes) {
    static auto lanes = choose_lanes(subjects, environment_value("LOCKSTEP_PROPERTY"));
    fuzz(lanes, bytes);
}

void fuzz_parsers(const Games& games, std::span<const std::uint8_t> bytes) {
    for (const Subject* const game : subjects_of(games)) {
        try {
            const Case input = parse(*game, {{bytes.begin(), bytes.end()}, "input"});
            const std::string text = game->describe(input).text;
            if (const Reason fault = text_form_fault(*game, input, text)) {
                abort_with(game->info().name + ": this printed case " + *fault + '\n' +
                           indented(text));
            }
        } catch (const InputError& refusal) {
            if (printable(refusal.what()) != refusal.what()) {
                abort_with("a refusal repeats control codes from the input");
            }
        }
    }
}

}  // namespace lockstep::detail
