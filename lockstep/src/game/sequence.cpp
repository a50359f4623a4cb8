#include "lockstep/src/game/sequence.hpp"

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lockstep::detail {
namespace {

constexpr std::string_view sequence_title = "# Lockstep sequence: these cases, in one process\n";
constexpr int most_entries = 1 << 24;

const Sequence& entries_of(const AnyCase& input) { return std::any_cast<const Sequence&>(input); }

// Each run of equal cases is "# 3 times, 4 bytes", perhaps "and relations", a line feed, the bytes
// and a line feed.
Sequence parse_sequence(std::string_view text) {
    enter(Role::parser);
    Sequence entries;
    for (text.remove_prefix(sequence_title.size()); !text.empty();) {
        enter(Role::parser);  // the time limit is for one case
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string source = "a sequence's heading " + excerpt(line);
        Reader heading(line, source);
        heading.one_of("a heading", {"#"});
        const auto times = heading.long_number("a count", 1, most_entries - std::ssize(entries));
        heading.one_of("a unit", {"times"});
        const auto length =
            static_cast<std::size_t>(heading.long_number("a length", 0, std::ssize(text)));
        entries.insert(entries.end(), static_cast<std::size_t>(times),
                       {std::string(text.substr(0, length)), line.ends_with("relations")});
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    if (entries.empty()) throw InputError("found a sequence of no cases, expected at least one");
    return entries;
}

}  // namespace

bool is_sequence(std::string_view text) { return text.starts_with(sequence_title); }

AnyCase parse_input(const ErasedGame& game, std::string_view text) {
    return is_sequence(text) ? AnyCase(parse_sequence(text)) : parse_case(game, text);
}

std::string print_input(const ErasedGame& game, const AnyCase& input) {
    const auto* const entries = std::any_cast<Sequence>(&input);
    if (entries == nullptr) return game.print(input);
    enter(Role::printer);
    std::string text(sequence_title);
    for (auto entry = entries->begin(); entry != entries->end();) {
        const auto next =
            std::find_if(entry, entries->end(), [&](auto& it) { return it != *entry; });
        text += fmt::format("# {} times, {} bytes{}\n{}\n", next - entry, entry->text.size(),
                            entry->relations ? ", and relations" : "", entry->text);
        entry = next;
    }
    return text;
}

std::size_t size_of_input(const ErasedGame& game, const AnyCase& input) {
    const auto* const entries = std::any_cast<Sequence>(&input);
    return entries == nullptr ? game.size(input) : entries->size();
}

CheckResult check_input(const ErasedGame& game, const AnyCase& input, const CheckPlan& plan,
                        Tally* tally) {
    const auto* const entries = std::any_cast<Sequence>(&input);
    if (entries == nullptr) return game.check(input, plan, tally);
    if (plan.engines.size() == 1) beacon->suspect = plan.engines.front();
    // Leaving checks out would change the calls that the engine gets.
    CheckPlan whole{.engines = plan.engines, .illustrate = plan.illustrate};
    CheckResult result;
    for (auto entry = entries->begin(); entry != entries->end() && result.failures.empty();
         ++entry) {
        whole.relations = entry->relations;
        result = game.check(parse_case(game, entry->text, "a sequence's case"), whole, nullptr);
    }
    return result;
}

Candidates<AnyCase> uniform_sequence(const AnyCase& input) {
    Sequence entries = entries_of(input);
    const std::string shortest =
        std::ranges::min(entries, {}, [](const auto& it) { return it.text.size(); }).text;
    for (SequenceEntry& entry : std::span(entries).first(entries.size() - 1)) entry.text = shortest;
    if (entries == entries_of(input)) return {};
    return {1, [entries](std::size_t) { return AnyCase(entries); }};
}

Candidates<AnyCase> shorter_sequences(const AnyCase& input) {
    return shrink::remove_chunks(entries_of(input), 1).map([](Sequence it) {
        return AnyCase(std::move(it));
    });
}

Candidates<AnyCase> simpler_entries(const ErasedGame& game, std::size_t shrinker,
                                    const AnyCase& input) {
    std::set<std::string> texts;
    for (const SequenceEntry& entry : entries_of(input)) texts.insert(entry.text);
    std::vector<std::pair<std::string, Candidates<AnyCase>>> offers;
    std::size_t count = 0;
    for (const std::string& text : texts) {
        count += offers.emplace_back(text, game.candidates(shrinker, parse_case(game, text)))
                     .second.count;
    }
    return {count, [&game, offers, entries = entries_of(input)](std::size_t i) {
                auto offer = offers.begin();
                while (i >= offer->second.count) i -= offer++->second.count;
                const auto simpler = offer->second.at(i);
                if (!simpler || text_form_fault(game, *simpler)) return std::optional<AnyCase>();
                const std::string text = game.print(*simpler);
                if (text.size() > offer->first.size()) return std::optional<AnyCase>();
                Sequence changed = entries;
                for (SequenceEntry& it : changed)
                    it.text = it.text == offer->first ? text : it.text;
                return std::optional<AnyCase>(std::move(changed));
            }};
}

}  // namespace lockstep::detail
