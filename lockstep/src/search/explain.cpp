#include "lockstep/src/search/explain.hpp"

#include "lockstep/src/choices/case_text.hpp"
#include "lockstep/src/choices/shown_values.hpp"
#include "lockstep/src/guide/feedback.hpp"
#include "lockstep/src/guide/spectrum.hpp"
#include "lockstep/src/search/confirm.hpp"
#include "lockstep/src/subject/catalogue.hpp"
#include "lockstep/src/support/text.hpp"

#include <algorithm>
#include <set>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t most_runs = 1000;
constexpr Seconds most_time{2};
constexpr Seconds slowest_case{0.05};
constexpr Seconds patience{0.25};
constexpr std::size_t most_choices_to_vary = 2000;
constexpr std::uint64_t redraws = 40;
constexpr std::uint64_t fresh_cases = 200;
constexpr std::size_t most_lines = 3;

// Whoever allows a case more time than usual has a slow build, and explaining gets more too.
double slowness(const Limits& limits) { return std::clamp(limits.timeout / Seconds(5), 1.0, 10.0); }

// The values that a bug is likeliest to spare, and all of a narrow range.
std::set<Int> telling_values(const Choice& choice, const Record& record) {
    constexpr std::size_t most_values = 32;
    std::set<Int> values = {choice.low, choice.high};
    for (Int it = choice.low; choice.high - choice.low < most_values && it < choice.high; ++it)
        values.insert(it);
    for (const Choice& other : record.choices) {
        if (values.size() < most_values && !other.is_flag && !other.is_step)
            values.insert({other.value - 1, other.value, other.value + 1});
    }
    std::erase_if(values, [&](Int it) { return !choice.allows(it) || it == choice.value; });
    return values;
}

class Explainer {
public:
    Explainer(Executor executor, const Finding& finding)
        : executor_(std::move(executor)), finding_(finding) {
        executor_.limits.timeout = std::min(executor_.limits.timeout, patience);
    }

    Explanation run() {
        // The first run may pay for more than itself.
        if (!run_input(finding_.input)) return {};
        const auto started = Clock::now();
        if (!run_input(finding_.input) || Clock::now() - started > slowest_case * slowness_)
            return {};
        Explanation explanation;
        if (const auto transcript = tape_.transcript())
            explanation.marked = mark_values(tape_.record(), ShownValues(*transcript));
        if (!is_instrumented()) return explanation;
        budget_ = {fresh_cases, most_time * slowness_ / 4};
        run_input(finding_.original);
        for (tape_.forget_values(); !budget_.spent();) fails(search_);
        explanation.lines = spectrum_.telling_lines();
        std::erase(explanation.lines, finding_.cause);  // the assertion's own line is no news
        explanation.lines.resize(std::min(explanation.lines.size(), most_lines));
        return explanation;
    }

private:
    struct Free {
        std::size_t span;
        Range value;
        std::vector<Values> others;  // that it has been
    };

    Lane lane(Source source) const {
        Task task{.source = std::move(source),
                  .plan = plan_to_find(executor_.info(), finding_),
                  .each = true,
                  .is_watched = true};
        task.plan.illustrate = true;
        return {executor_, task};
    }

    // Whether its next case fails alike. None does once the budget is spent.
    bool fails(Search& search) {
        const std::uint64_t runs = budget_.runs;
        const auto outcome = budget_.spent() ? std::nullopt : search.next();
        budget_.runs = runs + 1;  // even if it was rejected
        if (!outcome) return false;
        const bool is_alike = same_failure(executor_.info(), *outcome, finding_) != nullptr;
        if (is_alike || outcome->result.passed()) spectrum_.add(tape_.blocks(), is_alike);
        return is_alike;
    }

    bool run_input(const Input& input) {
        tape_.forget_values();
        Search search({lane(source_of(input.source))}, budget_);
        return fails(search);
    }

    ShownValues shown() const { return ShownValues(tape_.transcript().value_or("")); }

    // Every value that it is given must fail, and nothing else that is shown may change.
    std::optional<Free> try_values(const Record& record, const ShownValues& text,
                                   std::size_t index) {
        const Span& span = record.spans[index];
        const Values values = record.values();
        Free free{index, {}, {}};
        std::vector<ShownValues> texts;
        const auto still_fails = [&] {
            const bool is_alike = fails(search_);
            if (!is_alike) {
                if (const auto value = text.difference({shown()})) spared_.push_back(*value);
                return false;
            }
            const Record drawn = tape_.record();
            const std::size_t after = std::min(values.size() - span.end, drawn.choices.size());
            free.others.push_back(slice(drawn.values(), span.begin, drawn.choices.size() - after));
            texts.push_back(shown());
            return texts.back() == text || text.difference({texts.back()});
        };
        const auto choices = std::span(record.choices).subspan(span.begin, span.end - span.begin);
        if (!std::ranges::all_of(choices,
                                 [](auto& it) { return it.is_step || it.is_simplest(); })) {
            // Shrinking has shown that it matters, but the value that shows it may be a part's.
            tape_.improvise(
                {replaced(values, span.begin, span.end, mapped(choices, &Choice::simplest)),
                 SpanLimit{index, span.end}},
                {});
            still_fails();
            return std::nullopt;
        }
        const bool is_number = choices.size() == 1 && !choices[0].is_flag && !choices[0].is_step;
        const std::set<Int> listed =
            is_number ? telling_values(choices[0], record) : std::set<Int>();
        for (const Int value : listed) {
            tape_.replay(replaced(values, span.begin, span.end, {value}));
            if (!still_fails()) return std::nullopt;
        }
        const bool has_all = is_number && choices[0].high - choices[0].low == listed.size();
        for (std::uint64_t i = 0; i < redraws && !has_all; ++i) {
            tape_.improvise({replaced(values, span.begin, span.end), SpanLimit{index, span.begin}},
                            {});
            if (!still_fails()) return std::nullopt;
        }
        const auto value = text.difference(texts);
        const auto is_within = [&](Range it) {
            return it.begin >= value->begin && it.end <= value->end;
        };
        if (!value || std::ranges::any_of(spared_, is_within)) return std::nullopt;
        free.value = *value;
        return free;
    }

    // With `a == 0 || b == 0`, either may be anything, but not both.
    bool are_free_together(const Record& record, std::vector<Free> all) {
        const auto begin = [&](const Free& it) { return record.spans[it.span].begin; };
        std::ranges::sort(all, std::greater(), begin);
        for (std::uint64_t i = 0; i < redraws / 4 && all.size() > 1; ++i) {
            Values values = record.values();
            for (const Free& it : all) {
                values = replaced(values, begin(it), record.spans[it.span].end,
                                  it.others[combine(i, it.span) % it.others.size()]);
            }
            tape_.replay(values);
            if (!fails(search_)) return false;
        }
        return true;
    }

    // Arguments before their members. The items of a list get no marks, but their members do.
    std::string mark_values(const Record& record, const ShownValues& text) {
        if (record.choices.size() > most_choices_to_vary) return {};
        std::vector<Free> free;
        std::vector<std::int32_t> parents = {-1};
        for (std::size_t next = 0; next < parents.size(); ++next) {
            const std::int32_t parent = parents[next];
            for (std::size_t i = 0; i < record.spans.size() && !budget_.spent(); ++i) {
                const Span& span = record.spans[i];
                if (span.parent != parent || span.begin == span.end) continue;
                const Span* const outer =
                    parent < 0 ? nullptr : &record.spans[static_cast<std::size_t>(parent)];
                const bool is_item =
                    span.is_item || (outer != nullptr && outer->is_item &&
                                     span.begin == outer->begin + 1 && span.end == outer->end);
                if (auto found = is_item ? std::nullopt : try_values(record, text, i)) {
                    free.push_back(std::move(*found));
                    if (!are_free_together(record, free)) free.pop_back();
                } else {
                    parents.push_back(static_cast<std::int32_t>(i));
                }
            }
        }
        return free.empty() ? "" : text.marked(mapped(free, &Free::value));
    }

    Executor executor_;
    const Finding& finding_;
    Tape tape_;
    double slowness_ = slowness(executor_.limits);
    Budget budget_{most_runs, Seconds(most_time.count() * slowness_)};
    Search search_{{lane({[schedule = Schedule(executor_.info(), 0)](std::uint64_t index) {
                       return schedule.case_at(index);
                   }})},
                   budget_};
    Spectrum spectrum_;
    std::vector<Range> spared_;  // values that were all that differed in a case that did not fail
};

}  // namespace

void explain(const Executor& executor, Finding& finding) {
    finding.explanation = {};
    if (executor.in_process || executor.runs_program() || !finding.shrunk_in ||
        finding.rate.is_intermittent() || finding.input.source.is<Sequence>() ||
        finding.check == checks::hang || finding.check == checks::memory ||
        (token_of(finding.input.text).empty() && !is_instrumented()))
        return;
    finding.explanation = Explainer(executor, finding).run();
}

}  // namespace lockstep::detail
