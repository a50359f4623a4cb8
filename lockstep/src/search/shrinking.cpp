#include "lockstep/src/search/shrinking.hpp"

#include "lockstep/src/game/case_file.hpp"
#include "lockstep/src/game/catalogue.hpp"
#include "lockstep/src/game/sequence.hpp"
#include "lockstep/src/search/choice_editing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lockstep::detail {
namespace {

constexpr std::uint64_t most_shrinking_runs = 250'000;
constexpr Seconds most_shrinking_time{60};
// Each of these costs a whole timeout, or at least a process.
constexpr std::uint64_t most_setbacks = 20;
// For edits of the choices, after a game's own shrinkers have had their turn.
constexpr std::uint64_t most_further_runs = 200;
constexpr std::size_t most_further_choices = 2000;
// For the candidates of a hang. The result is confirmed under the real limit.
constexpr Seconds hasty_timeout{0.1};

// Then whether a case fails depends on what its process did before.
bool needs_isolation(const Finding& finding) {
    const auto says = [&](const char* words) {
        return finding.message.find(words) != std::string::npos;
    };
    return is_sequence(finding.original.text) || finding.property == property::memory ||
           says("malloc") || says("free()") || says("munmap") || says("corrupt");
}

// A sequence of one case is better reported as that case.
bool unwrap(const Executor& executor, Finding& finding) {
    if (!is_sequence(finding.input.text) || finding.input.size != 1) return false;
    Finding plain = finding;
    plain.input = describe(executor, [&game = *executor.game, text = finding.input.text] {
        return parse_case(game, std::any_cast<Sequence>(parse_input(game, text)).front().text);
    });
    if (!confirm(executor, plain)) return false;
    finding = std::move(plain);
    return true;
}

}  // namespace

Reason candidate_fault(const ErasedGame& game, const AnyCase& parent, const AnyCase& candidate,
                       bool must_parse) {
    if (game.size(candidate) > game.size(parent)) return "is larger than the one it was given";
    if (game.same(candidate, parent)) return "is the one it was given";
    const Reason fault = must_parse ? text_form_fault(game, candidate) : std::nullopt;
    return fault ? "once printed, " + *fault : fault;
}

Shrinker::Shrinker(const Executor& executor, Finding& finding, Budget& budget, bool isolated)
    : executor_(executor),
      finding_(finding),
      budget_(budget),
      isolated_(isolated),
      tried_{hash_text(0, finding.input.text)} {}

Task Shrinker::task_for(const Pass& pass) {
    const ErasedGame& game = *executor_.game;
    TestCase best = finding_.input;
    // Otherwise it has to be rebuilt through every step so far.
    if (uses_parser_) best.make = {};
    const auto open = [&game, pass, best, must_parse = uses_parser_]() -> Candidates<AnyCase> {
        const auto parent = std::make_shared<const AnyCase>(best.value(game));
        Candidates<AnyCase> offered = pass(*parent);
        if (is_sequence(best.text)) return offered;
        return {offered.count, [&game, parent, offered, must_parse](std::size_t i) {
                    auto candidate = offered.at(i);
                    const Actor offerer = beacon->actor;
                    const Reason fault =
                        candidate ? candidate_fault(game, *parent, *candidate, must_parse)
                                  : Reason();
                    if (!fault) return candidate;
                    if (offerer.role != Role::shrinker) return std::optional<AnyCase>();
                    throw Skipped{fmt::format("skipped a case from {} that {}",
                                              actor_name(game.info(), offerer), *fault)};
                }};
    };
    return {.source = {open},
            .plan = plan_to_find(game.info(), finding_),
            .isolated = isolated_,
            .tried = uses_parser_ ? &tried_ : nullptr};
}

std::optional<std::uint64_t> Shrinker::scan(const Pass& pass, std::uint64_t from) {
    if (budget_.spent()) return std::nullopt;
    Search search({executor_, task_for(pass)}, from, budget_);
    search.on_wait = [this] { show_progress(); };
    for (std::uint64_t setbacks = 0; const auto outcome = search.next();) {
        for (const std::string& warning : outcome->warnings) finding_.warn(warning);
        if (const Failure* const alike = same_failure(executor_.info(), *outcome, finding_)) {
            adopt(*outcome, *alike);
            return outcome->index();
        }
        if (!outcome->died) continue;
        const Failure& failure = outcome->failures.front();
        if (failure.property == property::hang && ++hangs_ == most_setbacks) {
            budget_.most_runs = budget_.runs;
        }
        const Role role = failure.actor.role;
        if (role == Role::engine) continue;
        const bool drops_parser = role == Role::parser && std::exchange(uses_parser_, false);
        pass_broke_ = role == Role::shrinker || ++setbacks == most_setbacks;
        finding_.warn(fmt::format("shrinking went on {}: {}",
                                  pass_broke_ || drops_parser ? "without a part" : "past a case",
                                  failure_text(executor_.info(), failure)));
        if (drops_parser) return scan(pass, outcome->index());
        if (pass_broke_) break;
    }
    return std::nullopt;
}

void Shrinker::adopt(const Outcome& outcome, const Failure& failure) {
    finding_.input = outcome.died ? describe(executor_, outcome.input->make) : *outcome.input;
    finding_.take(failure, outcome.run);
    tried_.insert(hash_text(0, finding_.input.text));
}

std::vector<Pass> Shrinker::passes() const {
    const ErasedGame& game = *executor_.game;
    const bool sequence = is_sequence(finding_.input.text);
    std::vector<Pass> all;
    if (sequence) all = {uniform_sequence, shorter_sequences};
    for (std::size_t i = 0; i < game.info().shrinkers; ++i) {
        all.emplace_back([&game, i, sequence](const AnyCase& input) {
            return sequence ? simpler_entries(game, i, input) : game.candidates(i, input);
        });
    }
    return all;
}

void Shrinker::show_progress() {
    if (!progress_.due()) return;
    progress_.show(fmt::format("shrinking: size {} after {}", with_commas(finding_.input.size),
                               counted(budget_.runs, "run")));
}

void Shrinker::run_passes() {
    std::vector<Pass>& all = passes_;
    for (std::size_t pass = 0; pass < all.size() && !budget_.spent();) {
        bool shrunk = false;
        pass_broke_ = false;
        // After a success the scan goes on from the same index: those before it have just failed.
        for (auto found = scan(all[pass]); found; found = scan(all[pass], *found)) shrunk = true;
        if (pass_broke_) all.erase(all.begin() + static_cast<std::ptrdiff_t>(pass));
        pass = shrunk ? 0 : pass + (pass_broke_ ? 0 : 1);
    }
}

bool Shrinker::take_edited_choices() {
    const bool is_second_opinion = !passes_.empty();
    const bool hangs = finding_.property == property::hang;
    if (budget_.spent() || (is_second_opinion && (hangs || executor_.program != nullptr)))
        return false;
    const std::uint64_t most_runs = budget_.most_runs;
    if (is_second_opinion)
        budget_.most_runs = std::min(most_runs, budget_.runs + most_further_runs);
    Executor hasty = executor_;
    if (hangs && !isolated_) hasty.limits.timeout = std::min(hasty.limits.timeout, hasty_timeout);
    auto edited = edit_choices(hasty, finding_, budget_,
                               {isolated_, is_second_opinion ? most_further_choices : SIZE_MAX,
                                [this] { show_progress(); }});
    budget_.most_runs = most_runs;
    // A property's size is its choices, and steps down a foreign generator's tree add to those.
    if (!edited || (!executor_.info().is_property && edited->size > finding_.input.size))
        return false;
    // Choices cannot be compared with a shrinker's result, but texts can.
    const auto rank = [](const TestCase& it) { return std::pair(it.bulk(), it.text); };
    if (is_second_opinion && rank(*edited) >= rank(finding_.input)) return false;
    finding_.input = std::move(*edited);
    return true;
}

void Shrinker::edit(const std::function<AnyCase()>& origin) {
    const auto take = [this](const Outcome& outcome, const Failure& failure) {
        if (outcome.input->bulk() > finding_.input.bulk()) return;
        adopt(outcome, failure);
        finding_.input.make = {};  // it would need the tape
    };
    if (budget_.spent()) return;
    edit_choices(executor_, finding_, budget_,
                 {.on_wait = [this] { show_progress(); }, .on_failure = take, .origin = origin});
}

Shrinker::Share::Share(Shrinker& shrinker, double part)
    : budget_(shrinker.budget_), whole_(budget_) {
    if (budget_.spent()) return;
    if (budget_.time != Seconds::max())
        budget_.time -= (1 - part) * (budget_.time - budget_.elapsed());
    const auto left = static_cast<double>(budget_.most_runs - budget_.runs);
    budget_.most_runs -= static_cast<std::uint64_t>((1 - part) * left);
}

Shrinker::Share::~Share() {
    budget_.time = whole_.time;
    budget_.most_runs = whole_.most_runs;
}

void Shrinker::finish() {
    run_passes();
    if (take_edited_choices()) run_passes();
    conclude();
}

void Shrinker::conclude() {
    finding_.shrunk_in = budget_.runs;
    if (budget_.spent()) finding_.warn("the budget ran out, so a smaller input may fail too");
}

void shrink_finding(const Executor& executor, Finding& finding) {
    if (finding.text_is_exact) check_text_form(executor, finding);
    finding.history = {};
    // A game's own shrinkers wait out each hang, so their result needs no second run.
    const bool hangs = finding.property == property::hang && executor.info().shrinkers > 0;
    Budget budget{hangs ? most_setbacks : most_shrinking_runs, most_shrinking_time};
    // An input that only just passed the limit might not do so again.
    Executor stricter = executor;
    if (finding.property == property::memory) stricter.limits.memory += executor.limits.memory / 8;
    for (bool isolated = needs_isolation(finding);; isolated = true) {
        Finding smaller = finding;
        Shrinker(stricter, smaller, budget, isolated).finish();
        if (unwrap(executor, smaller) && executor.info().is_property) {
            Shrinker(stricter, smaller, budget, isolated).finish();
        }
        if (hangs || confirm(executor, smaller)) {
            finding = std::move(smaller);
            return;
        }
        if (isolated || executor.in_process) break;
    }
    finding.shrunk_in = budget.runs;
    finding.warn("smaller inputs failed only by chance, so this one is as it was found");
}

void settle(const Executor& executor, Finding& finding, const std::function<void()>& confirmed) {
    if (!confirm(executor, finding)) {
        finding.status = Status::flaky;
        return;
    }
    if (confirmed) confirmed();
    shrink_finding(executor, finding);
}

}  // namespace lockstep::detail
