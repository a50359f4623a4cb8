#include "lockstep/src/subject/cases.hpp"

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>

#include <set>

namespace lockstep::detail {
namespace {

using Entries = std::vector<Sequence::Entry>;

constexpr std::string_view sequence_title = "# Lockstep sequence: these cases, in one process\n";

}  // namespace

// Each run of equal cases is "# 3 times, 4 bytes", perhaps "and relations", a line feed, the bytes
// and a line feed.
std::optional<Sequence> sequence_in(std::string_view text) {
    if (!text.starts_with(sequence_title)) return std::nullopt;
    Entries entries;
    auto room = static_cast<std::int64_t>(max_file_bytes);
    for (text.remove_prefix(sequence_title.size()); !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string source = "a sequence's heading " + excerpt(line);
        Reader heading(line, source);
        constexpr auto overhead = static_cast<std::int64_t>(sizeof(Sequence::Entry));
        heading.one_of("a heading", {"#"});
        const auto times = heading.long_number("a count", 1, room / overhead);
        heading.one_of("a unit", {"times"});
        const auto length =
            heading.long_number("a length", 0, std::min(std::ssize(text), room / times));
        room -= times * (length + overhead);
        const std::string entry(text.substr(0, static_cast<std::size_t>(length)));
        entries.insert(entries.end(), static_cast<std::size_t>(times),
                       {entry, line.ends_with("relations")});
        text.remove_prefix(std::min(entry.size() + 1, text.size()));
    }
    if (entries.empty()) throw InputError("found a sequence of no cases, expected at least one");
    return Sequence{std::move(entries)};
}

Input describe(const Sequence& sequence) {
    const Entries& entries = sequence.entries;
    std::string text(sequence_title);
    for (auto entry = entries.begin(); entry != entries.end();) {
        enter(Role::printer);  // the time limit is for one case
        const auto next =
            std::find_if(entry, entries.end(), [&](auto& it) { return it != *entry; });
        text += fmt::format("# {} times, {} bytes{}\n{}\n", next - entry, entry->text.size(),
                            entry->thorough ? ", and relations" : "", entry->text);
        entry = next;
    }
    return {sequence, text, entries.size()};
}

Result run_each(const Subject& subject, const Sequence& sequence, const CheckPlan& plan) {
    if (plan.engines.size() == 1) beacon->suspect = plan.engines.front();
    Result result;
    for (const auto& [text, thorough] : sequence.entries) {
        // Leaving checks out would change the calls that the engine gets.
        result =
            subject.run(parse(subject, {text}), {plan.engines, thorough, plan.illustrate}, nullptr);
        const auto is_sought = [&](const Failure& it) {
            return plan.only.empty() || it.check == plan.only || is_fatal(it.check);
        };
        if (std::ranges::any_of(result.failures(), is_sought)) break;
    }
    return result;
}

Candidates<Case> uniform_sequence(const Case& input) {
    Entries entries = input.as<Sequence>()->entries;
    const std::string shortest =
        std::ranges::min(entries, {}, [](const auto& it) { return it.text.size(); }).text;
    for (auto& entry : std::span(entries).first(entries.size() - 1)) entry.text = shortest;
    if (entries == input.as<Sequence>()->entries) return {};
    return shrink::among<Case>({Sequence{entries}});
}

Candidates<Case> shorter_sequences(const Case& input) {
    return shrink::remove_chunks(input.as<Sequence>()->entries, 1).map([](Entries it) -> Case {
        return Sequence{std::move(it)};
    });
}

Candidates<Case> simpler_entries(const Subject& subject, std::size_t shrinker, const Case& input) {
    const Sequence& whole = *input.as<Sequence>();
    std::set<std::string> texts;
    for (const auto& entry : whole.entries) texts.insert(entry.text);
    std::vector<std::pair<std::string, Candidates<Case>>> offers;
    std::size_t count = 0;
    for (const std::string& text : texts) {
        count += offers.emplace_back(text, subject.simpler(shrinker, parse(subject, {text})))
                     .second.count;
    }
    return {count, [&subject, offers, whole](std::size_t i) -> std::optional<Case> {
                auto offer = offers.begin();
                while (i >= offer->second.count) i -= offer++->second.count;
                const auto simpler = offer->second.at(i);
                if (!simpler) return std::nullopt;
                const std::string text = subject.describe(*simpler).text;
                if (text.size() > offer->first.size() || text_form_fault(subject, *simpler, text))
                    return std::nullopt;
                Sequence changed = whole;
                for (auto& it : changed.entries) it.text = it.text == offer->first ? text : it.text;
                return changed;
            }};
}

}  // namespace lockstep::detail
