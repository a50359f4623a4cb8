#include "lockstep/src/adapters/gtest/property_game.hpp"

#include "lockstep/src/adapters/gtest/case_report.hpp"
#include "lockstep/src/adapters/gtest/property_case.hpp"
#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/choices/transcript.hpp"
#include "lockstep/src/game/counts.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lockstep::detail {
namespace {

// Too many for a branch predictor to learn by heart.
constexpr std::uint64_t benchmark_cases = 4096;

// The function's own name, unless it is a lambda or the like.
std::string side_name(const std::string& text, const char* otherwise) {
    const bool is_plain = text.size() <= 40 && text.find_first_of("[(/ ") == std::string::npos;
    return is_plain && text != oracle_name ? text : otherwise;
}

// "(const std::string& bytes, std::map<int, int> counts)" gives the two declarations.
std::vector<std::string> split_list(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    std::vector<std::string> parts;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size() && !text.empty(); ++at) {
        const char mark = at < text.size() ? text[at] : ',';
        depth += std::string_view("<([{").find(mark) != std::string_view::npos ? 1 : 0;
        depth -= std::string_view(">)]}").find(mark) != std::string_view::npos ? 1 : 0;
        if (mark != ',' || (depth > 0 && at < text.size())) continue;
        parts.push_back(trimmed(text.substr(start, at - start)));
        start = at + 1;
    }
    return parts;
}

// "const std::string& bytes" gives "std::string bytes".
std::string as_variable(std::string parameter, std::size_t number) {
    if (parameter.starts_with("const ")) parameter.erase(0, parameter.find(' ') + 1);
    std::ranges::replace(parameter, '&', ' ');
    std::vector<std::string> words;
    for (Reader reader(parameter); !reader.at_end();) words.emplace_back(reader.word(""));
    constexpr std::array types = {"char", "short", "int", "long", "double", "unsigned", "const"};
    if (words.size() < 2 || words.back().ends_with('>') ||
        std::ranges::count(types, words.back())) {
        words.push_back(fmt::format("argument_{}", number));
    }
    return joined(words, " ");
}

[[noreturn]] void refuse_case(const std::string& why) {
    enter({.role = Role::parser});
    throw InputError(why);
}

// Passing says nothing about a stored case unless that is the case which ran.
void require_same_case(const RecordedCase& stored, const std::string& rejection) {
    if (!still_means(token_of(stored.text), tape->transcript())) {
        refuse_case(fmt::format("this case, as the property has changed: its choices now give\n{}",
                                indented(head(tape->transcript(), 12))));
    }
    if (!rejection.empty() && tape->record().choices.size() <= stored.values.size()) {
        refuse_case(fmt::format("this case, as it is now rejected by {}", rejection));
    }
}

}  // namespace

PropertyGame::PropertyGame(const Declaration& declaration) : make_(declaration.make) {
    info_.name = fmt::format("{}.{}", declaration.suite, declaration.name);
    info_.summary = fmt::format("{}:{}", declaration.file, declaration.line);
    info_.is_property = true;
    info_.generators = {{"arguments", {}}};
    const std::vector<std::string> parts = split_list(declaration.text);
    if (!declaration.is_agreement) {
        info_.engines = {{"property", EngineKind::oracle, {}}};
        for (const auto& part : parts)
            parameters_.push_back(as_variable(part, parameters_.size() + 1));
        return;
    }
    sides_ = {side_name(parts.front(), "reference"),
              side_name(parts.size() > 1 ? parts[1] : "[", "fast")};
    info_.engines = {{oracle_name, EngineKind::oracle, {}}, {sides_[1], EngineKind::real, {}}};
    info_.workloads = {"drawn"};
}

void PropertyGame::add_regression(std::string_view token) {
    info_.regressions.push_back(case_line(token));
}

AnyCase PropertyGame::parse(Reader& reader) const {
    enter(Role::parser);
    const std::string_view text = reader.rest();
    if (!is_property_case(text)) {
        reader.reject("no case", "a last line like // case \"...\", as in a finding's input.txt");
    }
    return parse_property_case(text);
}

std::string PropertyGame::print(const AnyCase& input) const { return print_property_case(input); }

std::size_t PropertyGame::size(const AnyCase& input) const {
    const auto* const recorded = std::any_cast<RecordedCase>(&input);
    return recorded == nullptr ? 0 : recorded->values.size();
}

bool PropertyGame::same(const AnyCase& one, const AnyCase& other) const {
    return print(one) == print(other);
}

AnyCase PropertyGame::generate(std::size_t /*generator*/, Random& random,
                               std::uint64_t ordinal) const {
    return SeededCase{random.bits(), ordinal};
}

AnyCase PropertyGame::decode(std::span<const std::uint8_t> bytes) const {
    return ScriptedCase(bytes.begin(), bytes.end());
}

std::string PropertyGame::solve(EngineId /*engine*/, const AnyCase& input) const {
    run(input, Extent::arguments, false, nullptr);
    return std::to_string(CaseScope::hash());
}

CheckResult PropertyGame::check(const AnyCase& input, const CheckPlan& plan, Tally* tally) const {
    const Extent extent = plan.engines.empty() ? Extent::reference : Extent::whole;
    const auto* const stored = std::any_cast<RecordedCase>(&input);
    if (stored == nullptr) return run(input, extent, plan.illustrate && tape != nullptr, tally);
    std::optional<Tape> own;
    if (tape == nullptr) own.emplace();
    tape->replay(stored->values);
    CheckResult result = run(SeededCase{0, 0}, extent, true, tally);
    require_same_case(*stored, result.rejection);
    return result;
}

Workload PropertyGame::workload(std::size_t /*index*/) const {
    bool agree = true;
    for (std::uint64_t ordinal = 0; ordinal < benchmark_cases && agree; ++ordinal) {
        agree =
            run(SeededCase{mix(ordinal), ordinal}, Extent::sample, false, nullptr).failures.empty();
    }
    return {agree ? claim().play_samples(false) : 1,
            [this](EngineId engine) { claim().play_samples(engine != oracle_id); },
            [agree](EngineId /*engine*/) { return agree; }};
}

Claim& PropertyGame::claim() const {
    if (claim_) return *claim_;
    claim_.reset(make_());
    for (const std::string& type : claim_->argument_types()) {
        parameters_.push_back(fmt::format("{} argument_{}", type, parameters_.size() + 1));
    }
    return *claim_;
}

CheckResult PropertyGame::run(const AnyCase& input, Extent extent, bool shows, Tally* tally) const {
    enter({.role = sides_.empty() ? Role::engine : Role::generator});
    CaseReport report(sides_);
    const auto* const seeded = std::any_cast<SeededCase>(&input);
    const CaseScope scope = seeded != nullptr
                                ? CaseScope(seeded->seed, seeded->ordinal)
                                : CaseScope(std::any_cast<const ScriptedCase&>(input));
    if (shows) begin_transcript(parameters_);
    try {
        claim().run(extent);
    } catch (...) {
        // Whatever follows a failure or a rejection says no more than that did.
        if (!report.failure && CaseScope::rejection().empty()) {
            if (beacon->actor.load().role != Role::engine) throw;
            report.failure = failure_from_exception();
        }
    }
    audit();

    CheckResult result;
    if (report.failure) {
        result.failures.push_back(std::move(*report.failure));
    } else {
        // Even if a handler of the property's own has swallowed it.
        result.rejection = report.skipped.empty() ? CaseScope::rejection() : report.skipped;
    }
    if (tally == nullptr) return result;
    if (!result.rejection.empty()) {
        add_count(tally->rejections, result.rejection);
        return result;
    }
    ++tally->cases;
    tally->steps += report.calls;
    tally->digest += combine(seeded != nullptr ? seeded->seed : 0, CaseScope::hash());
    for (const std::string& name : report.labels) add_count(tally->labels, name);
    return result;
}

}  // namespace lockstep::detail
