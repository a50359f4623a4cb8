#include <lockstep/body.hpp>
#include <lockstep/detail/hash.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/subject/counts.hpp"

#include <algorithm>
#include <stdexcept>

void lockstep::run_operations(const std::vector<Operation>& operations,
                              const std::function<void()>& after_each, std::source_location where) {
    using namespace detail;
    const NotUnderTest ours;
    CaseReport* const report = CaseReport::current;
    if (report == nullptr) throw std::logic_error("run_operations was used outside a property");
    // Not enter(), which would start the time limit again.
    const auto name_operation = [](std::uint64_t hash) {
        beacon->actor = {beacon->actor.load().engine, Role::engine,
                         static_cast<std::uint16_t>(hash)};
    };
    std::vector<unsigned> allowed(operations.size());
    std::vector<unsigned> was_allowed(operations.size());
    const auto any_allowed = [&] {
        if (has_failure()) throw Abandoned{};
        std::ranges::transform(operations, allowed.begin(), [](const Operation& it) {
            return std::ranges::all_of(it.preconditions_, [](auto& holds) { return holds(); });
        });
        std::ranges::transform(allowed, was_allowed, was_allowed.begin(), std::bit_or());
        return std::ranges::count(allowed, 1) != 0;
    };
    if (!any_allowed()) reject("the preconditions of run_operations", where);
    for (ListDraw list(0, SIZE_MAX, &label_of<Operation>); any_allowed() && list.next();) {
        const std::size_t chosen = draw_alternative(allowed);
        const Operation& operation = operations[chosen];
        if (allowed[chosen] == 0) {
            // Shrinking took away what allowed it. The calls after it must keep their own choices.
            const bool shows = std::exchange(showing, false);
            operation.perform_(false);
            showing = shows;
            list.discard();
            continue;
        }
        ++report->calls;
        label("calls " + operation.name_);
        if (showing) show_call(operation.name_);
        // Its name tells one bug from another, even after a crash.
        name_operation(1 + hash_text(0, operation.name_) % UINT16_MAX);
        operation.perform_(true);
        if (after_each && !has_failure()) {
            const UnderTest theirs;
            after_each();
        }
        audit();
        if (showing && !has_failure()) end_call();
    }
    name_operation(0);
    for (std::size_t i = 0; i < operations.size(); ++i)
        add_count(report->needs, "the operation " + operations[i].name_ + " was never enabled",
                  was_allowed[i]);
}
