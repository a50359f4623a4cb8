#include "lockstep/src/property/property.hpp"

#include <lockstep/detail/finally.hpp>

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/property/adapters.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/property/given.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/traps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <exception>
#include <sstream>
#include <tuple>
#include <utility>
#include <variant>

namespace lockstep::detail {
namespace {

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
    if (parameter.starts_with("const ") && parameter.find('*') == std::string::npos)
        parameter.erase(0, parameter.find(' ') + 1);
    std::ranges::replace(parameter, '&', ' ');
    std::vector<std::string> words;
    std::istringstream reader(parameter);
    for (std::string word; reader >> word;) words.push_back(word);
    constexpr std::array types = {"char", "short", "int", "long", "double", "unsigned", "const"};
    if (words.size() < 2 || words.back().ends_with('>') ||
        std::ranges::count(types, words.back())) {
        words.push_back(fmt::format("argument_{}", number));
    }
    return joined(words, " ");
}

std::jmp_buf end_of_case;
std::terminate_handler programs_terminate = nullptr;

// A rejection cannot be thrown out of a noexcept function.
[[noreturn]] void leave_or_terminate() {
    if (CaseReport::current != nullptr && !CaseScope::rejection().empty()) leave_case();
    programs_terminate();
    std::abort();
}

template <class Work>
[[gnu::noinline]] void run_to_end(const Work& work) {
    const NotUnderTest ours;
    if (_setjmp(end_of_case) == 0) work();  // NOLINT(modernize-avoid-setjmp-longjmp)
}

// Even if a handler of the property's own has swallowed it.
const std::string& rejection_in(const CaseReport& report) {
    return CaseScope::rejection().empty() ? report.skipped : CaseScope::rejection();
}

}  // namespace

void leave_case() {
    beacon->is_spoilt = true;
    _longjmp(end_of_case, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
}

Property::Property(const Declaration& declaration, Registration registration, OwnSettings settings)
    : make_(declaration.make), registration_(std::move(registration)), settings_(settings) {
    info_.is_disabled = registration_.is_disabled;
    const bool is_call = declaration.suite == nullptr;
    info_.name =
        is_call ? declaration.name : fmt::format("{}.{}", declaration.suite, declaration.name);
    info_.summary = fmt::format("{}:{}", declaration.file, declaration.line);
    source_folder_ = std::filesystem::absolute(declaration.file).parent_path();
    info_.words = is_call ? call_words : property_words;
    info_.unit = "choice";
    info_.checks = {checks::answer, checks::assertion, checks::crash, checks::hang, checks::memory};
    info_.may_call_target = info_.can_enumerate = true;
    info_.generators = {{"arguments"}};
    const std::vector<std::string> parts = split_list(declaration.text);
    if (!declaration.is_agreement) {
        info_.engines = {{"property", EngineKind::oracle}};
        for (const auto& part : parts)
            parameters_.push_back(as_variable(part, parameters_.size() + 1));
        return;
    }
    sides_ = {side_name(parts.empty() ? "[" : parts[0], "reference"),
              side_name(parts.size() > 1 ? parts[1] : "[", "fast")};
    info_.engines = {{oracle_name, EngineKind::oracle}, {sides_[1], EngineKind::real}};
    info_.workloads = workload_names(declaration.has_sizes);
    if (declaration.has_tolerance) info_.targets = {error_target};
}

void Property::pin(std::string_view token) { info_.regressions.push_back(case_line(token)); }

TestRun Property::test_run(std::uint64_t repeat) const {
    constexpr std::uint64_t usual_cases = 1000;
    constexpr Seconds usual_timeout{5};
    return {*this, repeat, usual_cases, usual_timeout, settings_};
}

void Property::set_up() const {
    require_adapters();
    if (registration_.set_up) registration_.set_up();
}

void Property::host(const std::function<void()>& work) const {
    if (is_hosted_) return work();
    programs_terminate = std::set_terminate(leave_or_terminate);
    is_hosted_ = true;
    const Finally hosting([this] {
        is_hosted_ = false;
        std::set_terminate(programs_terminate);
    });
    registration_.host ? registration_.host([&] { host_in_adapters(work); })
                       : host_in_adapters(work);
}

std::optional<Failure> Property::late_failure() const { return take_failure(); }

Case Property::parse(Reader& reader) const {
    enter(Role::parser);
    if (auto drawn = drawn_case_in(reader.rest())) return std::move(*drawn);
    reader.reject("no case", "a last line like // case \"...\", as in a finding's input.txt");
}

Input Property::describe(const Case& input) const {
    return input.is<Given>() ? describe_given(*input.as<Given>()) : drawn_input(input);
}

// What its body draws depends on the code under test, so a value of each sort stands for that.
std::string Property::fingerprint(const Case& input) const {
    run_claim(input, {Extent::arguments});
    const std::uint64_t arguments = CaseScope::hash();
    const CaseScope scope(input);
    draw_default<std::tuple<std::string, double, std::vector<std::variant<int, bool>>>>();
    return describe(input).text + std::to_string(combine(arguments, CaseScope::hash()));
}

// ThreadSanitizer may overlook a race, so a case that has failed before gets several runs.
Result Property::run(const Case& input, const CheckPlan& plan, Tally* tally) const {
    constexpr int runs_for_a_race = 32;
    const bool is_suspect =
        plan.illustrate || (input.is<Choices>() && !input.as<Choices>()->seal.empty());
    Result result = run_once(input, plan, tally);
    for (int i = 1; is_suspect && i < runs_for_a_race && result.passed() && has_thread_sanitizer();
         ++i) {
        if (i == 1) forget_accesses();
        result = run_once(input, plan, nullptr);
    }
    return result;
}

Result Property::run_once(const Case& input, const CheckPlan& plan, Tally* tally) const {
    const Extent extent = plan.only == checks::none ? Extent::arguments
                          : plan.engines.empty()    ? Extent::reference
                                                    : Extent::whole;
    if (const auto* const box = input.as<Box>()) return sweep(*box);
    if (const auto* const given = input.as<Given>())
        return run_given(*given, {extent, plan.illustrate});
    const auto* const stored = input.as<Choices>();
    if (stored != nullptr && !stored->seal.empty()) return run_stored(*stored, extent);
    Result result = run_claim(input, {extent, plan.illustrate, plan.skips_repeats}, tally);
    if (tally != nullptr && plan.number && result.is_checked())
        tally->digest += combine(*plan.number, CaseScope::hash());
    return result;
}

// A verdict says nothing about a stored case unless that is the case which ran.
Result Property::run_stored(const Choices& stored, Extent extent) const {
    constexpr std::uint64_t most_endings = 100;
    std::optional<Tape> own;
    if (tape == nullptr) own.emplace();
    Result result = run_claim(stored, {extent, true});
    // Mended code may draw on past the stored choices, and refuse the simplest values for those.
    const Values start = slice(tape->choices().values, 0, stored.values.size());
    for (std::uint64_t tries = 1;
         tries <= most_endings && !result.is_checked() && tape->choices_made() > start.size();
         ++tries) {
        tape->improvise({start}, {});
        result = run_claim(Seeded{0, tries, tries}, {extent, true});
        tape->forget_values();
    }
    const std::string values = tape->transcript().value_or("");
    if (still_means(stored, values)) return result;
    return {Unchecked{"the property has changed: its choices now give\n" +
                      indented(abridged(values, 12))}};
}

Claim& Property::claim() const {
    if (claim_) return *claim_;
    claim_.reset(make_());
    const std::vector<std::string> types = claim_->argument_types();
    // A call's parameters are read from its source, which may be wrong or missing.
    if (!parameters_.empty() && (!info_.words.is_call || parameters_.size() == types.size()))
        return *claim_;
    parameters_.clear();
    for (const std::string& type : types) {
        parameters_.push_back(fmt::format("{} argument_{}", type, parameters_.size() + 1));
    }
    return *claim_;
}

// Gives the first thing that went wrong in the work, which is one case or one loop.
template <class Work>
std::optional<Failure> Property::attempt(const Work& work) const {
    std::optional<Failure> failure;
    try {
        run_to_end(work);
    } catch (...) {
        // Whatever follows a failure or a rejection says no more than that did.
        if (!is_case_over() && CaseScope::rejection().empty() &&
            !CaseReport::current->starts_again) {
            if (beacon->actor.load().role != Role::engine) throw;
            failure = failure_from_exception();
        }
    }
    if (const auto at_end = std::exchange(CaseReport::current->at_end, nullptr)) run_to_end(at_end);
    for (const Adapter& it : all_adapters()) {
        if (it.end_case != nullptr) it.end_case();
    }
    audit();
    if (auto reported = take_failure(); !failure) failure = std::move(reported);
    return failure;
}

Result Property::run_claim(const Case& input, const Manner& manner, Tally* tally) const {
    Result result;
    if (!is_hosted_) {
        host([&] { result = run_claim(input, manner, tally); });
        return result;
    }
    enter({.role = sides_.empty() ? Role::engine : Role::generator});
    CaseReport report(info_.name, sides_);
    report.repeats = manner.skips_repeats ? &repeats_ : nullptr;
    report.sample_size = manner.sample_size;
    const CaseScope scope(input);
    wanted_length = manner.sample_size;
    has_given_arguments = GivenArguments::current != nullptr;
    if (tape != nullptr) tape->open_transcript();
    const auto run = [&] {
        Claim& made = claim();
        if (manner.shows && tape != nullptr) begin_transcript(parameters_);
        made.run(manner.extent);
    };
    std::optional<Failure> failure = attempt(run);
    if (report.starts_again && !failure) {
        report.starts_again = report.has_started_thread = false;
        report.faults.clear();
        has_given_arguments = GivenArguments::current != nullptr;
        end_transcript();
        restart_case();
        failure = attempt(run);
    }
    draws_late_ = choices_so_far() != report.argument_choices;
    if (Walk* const walk = current_walk(); walk != nullptr && !walk->is_sampled()) {
        Route& route = result.route.emplace(std::move(walk->route()));
        route.is_spare = report.is_repeat = walk->is_spare();
        route.draws_late = draws_late_;
        route.is_plain = claim_ && claim_->can_sweep();
    }
    if (report.error >= 0) {
        result.error = report.error;
        result.tolerance = *claim_->tolerance();
        report_score(error_target, 0, report.error);
        if (failure && report.error > greatest_error(result.tolerance)) {
            failure->message +=
                fmt::format("the error is {:.6g} {}, and may be {:g}\n", report.error,
                            unit_of_error(result.tolerance), greatest_error(result.tolerance));
        }
    }
    if (failure) {
        result.fail(std::move(*failure));
    } else if (!report.is_repeat && !rejection_in(report).empty()) {
        result.verdict = Rejected{rejection_in(report)};
    } else if (report.is_repeat || (manner.skips_repeats && repeats_.skips_passed())) {
        result.verdict = Repeated();
    } else {
        result.verdict = Passed();
    }
    if (tally == nullptr || !result.is_checked()) return result;
    tally->steps += report.calls;
    for (const std::string& name : report.labels) add_count(tally->labels, name);
    for (const auto& [name, count] : report.needs) add_count(tally->needs, name, count);
    if (!sides_.empty()) add_count(tally->needs, comparison_need, report.both_threw ? 0 : 1);
    return result;
}

Result Property::sweep(const Box& box) const {
    Result result;
    if (!is_hosted_) {
        host([&] { result = sweep(box); });
        return result;
    }
    // The loop's own arithmetic would set them off.
    if (const NoTraps ours; ours.before != 0) return result;
    enter({sides_.empty() ? oracle_id : oracle_id + 1});
    const CaseReport report(info_.name, sides_);
    const CaseScope scope(Seeded{});
    Swept swept;
    if (auto failure = attempt([&] { swept = claim().sweep(box); })) {
        // An agreement's other side may throw too.
        if (sides_.empty() || failure->check != checks::crash) result.fail(std::move(*failure));
    } else if (rejection_in(report).empty() && choices_so_far() == 0) {
        result.swept = swept;
        if (const Tolerance* const it = claim().tolerance()) result.tolerance = *it;
    }
    return result;
}

}  // namespace lockstep::detail
