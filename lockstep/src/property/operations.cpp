#include <lockstep/detail/hash.hpp>
#include <lockstep/property.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/property/case_report.hpp"

#include <algorithm>
#include <stdexcept>

void lockstep::run_operations(const std::vector<Operation>& operations,
                              const std::function<void()>& after_each, std::source_location where) {
    using namespace detail;
    const NotUnderTest ours;
    CaseReport* const report = CaseReport::current;
    if (report == nullptr) throw std::logic_error("run_operations was used outside a property");
    std::vector<unsigned> allowed(operations.size());
    const auto any_allowed = [&] {
        if (report->failure) throw Abandoned{};
        std::ranges::transform(operations, allowed.begin(), [](const Operation& it) {
            return std::ranges::all_of(it.preconditions_, [](auto& holds) { return holds(); });
        });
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
        enter(Role::engine, 1 + hash_text(0, operation.name_) % UINT16_MAX);
        operation.perform_(true);
        if (after_each && !report->failure) {
            const UnderTest theirs;
            after_each();
        }
        audit();
        if (showing && !report->failure) end_call();
    }
    enter(Role::engine);
}
