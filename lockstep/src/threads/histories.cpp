// run_concurrently: drawing the calls, and looking for an order that explains their results.

#include <lockstep/concurrent.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/threads/scheduler.hpp"
#include "lockstep/src/threads/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lockstep::detail {
namespace {

using namespace threads;

struct MadeCall {
    std::unique_ptr<DrawnCall> call;
    std::string text;  // if the case is being shown
    std::uint32_t thread = 0;
    std::uint64_t began = 0;
    std::uint64_t returned = 0;
};

using CallList = std::vector<MadeCall>;

CallList draw_calls(const std::vector<CallDrawer>& calls, std::size_t most,
                    const std::string& title) {
    CallList drawn;
    const SpanScope span(&label_of<CallList>);
    for (ListDraw list(0, most, &label_of<MadeCall>); list.next();) {
        const CallDrawer& drawer = calls[draw_alternative(calls.size())];
        if (showing && drawn.empty()) show_note(title);
        if (showing) show_call(drawer.name);
        auto call = drawer.draw();
        drawn.push_back({std::move(call), showing ? end_call() : drawer.name});
        label("calls " + drawer.name);
    }
    return drawn;
}

std::string outcome_of(const MadeCall& made) {
    const std::string result = made.call->result_text();
    return !made.call->thrown.type.empty() ? made.call->thrown.what
           : result.empty()                ? "returns"
                                           : "gives " + result;
}

void make_calls(CallList& list, bool shows) {
    const UnderTest theirs;
    for (MadeCall& it : list) {
        // Or no call could begin only after another has returned.
        if (&it != &list.front()) step("its next call");
        it.thread = this_thread->life.number;
        if (const Inside ours; shows) add_to_timeline(it.thread, it.text + " begins");
        it.began = next_moment();
        it.call->perform();
        it.returned = next_moment();
        if (const Inside ours; shows) add_to_timeline(it.thread, it.text + ' ' + outcome_of(it));
    }
}

// Wing and Gong's search, which skips a state that it has been in with the same calls made.
class OrderSearch {
public:
    explicit OrderSearch(const std::vector<CallList>& lists) : lists_(lists), made_(lists.size()) {}

    bool finds_order(const AnyModel& model) {
        std::uint64_t first_return = UINT64_MAX;
        for (std::size_t i = 0; i < lists_.size(); ++i) {
            if (made_[i] < lists_[i].size())
                first_return = std::min(first_return, lists_[i][made_[i]].returned);
        }
        if (first_return == UINT64_MAX) return true;
        auto& seen = failed_[made_];
        if (std::ranges::any_of(seen, [&](const auto& it) { return it->is_same(model); }))
            return false;
        for (std::size_t i = 0; i < lists_.size(); ++i) {
            if (made_[i] == lists_[i].size() || lists_[i][made_[i]].began > first_return) continue;
            const auto next = model.copy();
            if (lists_[i][made_[i]++].call->fits(*next) && finds_order(*next)) return true;
            --made_[i];
        }
        if (model.is_same(model)) seen.push_back(model.copy());
        return false;
    }

private:
    const std::vector<CallList>& lists_;
    std::vector<std::size_t> made_;  // of each list
    std::map<std::vector<std::size_t>, std::vector<std::unique_ptr<AnyModel>>> failed_;
};

}  // namespace

void run_calls(const AnyModel& model, const std::vector<CallDrawer>& calls, const Parallel& most) {
    if (calls.empty() || most.threads < 2 || most.calls == 0)
        throw std::invalid_argument(
            "run_concurrently needs a call, and room for two threads with a call each");
    take_control();
    const NotUnderTest ours;
    std::vector<CallList> lists;
    lists.push_back(draw_calls(calls, most.before, "first"));
    for (std::size_t i = 0; i < most.threads; ++i) {
        // Few bugs need a third, and it makes a schedule harder to hit.
        const bool is_used = i < 2 || draw_branch();
        CallList list = draw_calls(calls, is_used ? most.calls : 0, "on a thread of their own");
        if (!list.empty()) lists.push_back(std::move(list));
    }
    lists.push_back(draw_calls(calls, most.after, "last"));

    std::vector<std::function<void()>> functions;
    for (std::size_t i = 1; i + 1 < lists.size(); ++i)
        functions.emplace_back([&lists, i, shows = showing] { make_calls(lists[i], shows); });
    make_calls(lists.front(), showing);
    run_controlled(functions);
    make_calls(lists.back(), showing);

    std::vector<std::string> results;
    bool has_result = false;
    for (const CallList& list : lists) {
        CaseReport::current->calls += list.size();
        has_result = has_result || std::ranges::any_of(list, [](const MadeCall& it) {
                         return it.call->thrown.type.empty();
                     });
    }
    add_count(CaseReport::current->needs, "no call of run_concurrently ever returned",
              has_result ? 1 : 0);
    if (has_failure()) throw Abandoned{};
    if (OrderSearch(lists).finds_order(model)) return;
    for (const CallList& list : lists) {
        for (const MadeCall& it : list)
            results.push_back(
                fmt::format("{}: {} {}", thread_name(it.thread), it.text, outcome_of(it)));
    }
    report_failure(checks::assertion, "no order",
                   "has results that no order of the calls gives on the model:\n" +
                       joined(results, "\n") + '\n');
    throw Abandoned{};
}

}  // namespace lockstep::detail
