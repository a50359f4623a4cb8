#include <lockstep/concurrent.hpp>
#include <lockstep/detail/framework.hpp>

#include "lockstep/src/property/case_report.hpp"
#include "lockstep/src/threads/sanitizer.hpp"
#include "lockstep/src/threads/scheduler.hpp"

#include <exception>

void lockstep::detail::run_controlled(const std::vector<std::function<void()>>& functions) {
    using namespace threads;
    if (this_thread != nullptr && !is_in_case())
        throw std::logic_error("run_threads can be called only on the body's own thread");
    take_control();
    if (functions.empty()) return;
    std::vector<Thread*> own;
    std::exception_ptr thrown;
    {
        const Inside ours;
        for (const auto& function : functions) {
            Thread& thread = *own.emplace_back(&next_pooled_thread());
            thread.function = [&] {
                try {
                    function();
                } catch (...) {
                    const Inside again;
                    // At once, since the others may now be stuck.
                    if (!thrown) thrown = std::current_exception();
                    report_exception();
                }
            };
        }
    }
    for (const Thread* const it : own) __tsan_release(&it->function);
    wait_for_functions();
    if (thrown) std::rethrow_exception(thrown);
}
