#pragma once

// Threads whose every switch is a draw. Name the target in lockstep_control_threads().
// docs/threads.md is the guide.

#include <lockstep/body.hpp>
#include <lockstep/detail/concurrent_calls.hpp>

#include <functional>
#include <vector>

namespace lockstep {

// The most that a case has of each. It has at least two threads, though one may make no call.
struct Parallel {
    std::size_t threads = 3;
    std::size_t calls = 4;   // on each thread
    std::size_t before = 4;  // calls on the body's own thread
    std::size_t after = 3;
};

namespace detail {

// Only a program that controls its threads has these.
[[gnu::weak]] void run_controlled(const std::vector<std::function<void()>>& functions);
[[gnu::weak]] void run_calls(const AnyModel& model, const std::vector<CallDrawer>& calls,
                             const Parallel& most);

[[noreturn]] void refuse_uncontrolled(const char* call);

// Each file has its own, since the atomics of one that is not compiled for it would go unseen.
#if defined(__SANITIZE_THREAD__)
constexpr bool is_file_controlled = true;
#elif defined(__has_feature)
constexpr bool is_file_controlled = __has_feature(thread_sanitizer);
#else
constexpr bool is_file_controlled = false;
#endif

}  // namespace detail

// In a property: runs each function on a thread, one thread at a time, and waits for them all.
[[maybe_unused]] static void run_threads(const std::vector<std::function<void()>>& functions) {
    if (!detail::is_file_controlled || detail::run_controlled == nullptr)
        detail::refuse_uncontrolled("run_threads");
    detail::run_controlled(functions);
}

// `real(arguments...)` and `modelled(model, arguments...)` give the same result. The arguments are
// drawn from the domains, or else from their types.
template <class Real, class Modelled, class... Given>
auto call(std::string name, Real real, Modelled modelled, gen::Domain<Given>... domains) {
    static_assert(detail::HasSignature<Real>, "A call's parameters cannot be `auto`");
    static_assert(detail::domains_fit<detail::ParametersOf<Real>, gen::Domain<Given>...>());
    using Arguments = detail::ArgumentDomains<detail::ParametersOf<Real>, Given...>;
    return detail::CallOf<Real, Modelled, Arguments>{
        std::move(name), std::move(real), std::move(modelled), Arguments(std::move(domains)...)};
}

// In a property: makes drawn calls, most of them from several threads. It fails unless some order
// of them gives the same results on the model. In that order, a call that had returned before
// another began comes first.
template <class Model>
static void run_concurrently(Model model,
                             const std::vector<detail::CallOn<std::type_identity_t<Model>>>& calls,
                             const Parallel& most = {}) {
    if (!detail::is_file_controlled || detail::run_calls == nullptr)
        detail::refuse_uncontrolled("run_concurrently");
    detail::run_calls(detail::ModelOf<Model>(std::move(model)), {calls.begin(), calls.end()}, most);
}

}  // namespace lockstep
