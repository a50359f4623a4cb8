#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/gen.hpp>

#include <functional>
#include <source_location>
#include <string>
#include <utility>
#include <vector>

namespace lockstep {

namespace detail {
// Once a call's arguments are drawn: whether it is to be made.
bool settle_call();
}  // namespace detail

class Operation;

// In a property: calls a drawn list of the operations, and `after_each` after each one. The case
// ends at the first failed assertion. `length` counts the calls.
void run_operations(const std::vector<Operation>& operations,
                    const std::function<void()>& after_each = {}, gen::Length length = {},
                    std::source_location where = std::source_location::current());

// Made by operation().
class Operation {
public:
    // It is called only while this holds.
    [[nodiscard]] Operation when(std::function<bool()> precondition) const {
        Operation guarded = *this;
        guarded.preconditions_.push_back(std::move(precondition));
        return guarded;
    }

private:
    Operation(std::string name, std::function<void(bool)> perform)
        : name_(std::move(name)), perform_(std::move(perform)) {}

    template <class Function, class... Given>
    friend Operation operation(std::string name, Function function,
                               const gen::Domain<Given>&... domains);
    friend void run_operations(const std::vector<Operation>& operations,
                               const std::function<void()>& after_each, gen::Length length,
                               std::source_location where);

    std::string name_;
    std::function<void(bool)> perform_;  // draws the arguments, and makes the call if given true
    std::vector<std::function<bool()>> preconditions_;
};

// The function's arguments are drawn from the domains, or else from their types. For one that
// depends on the state, call draw() inside it.
template <class Function, class... Given>
Operation operation(std::string name, Function function, const gen::Domain<Given>&... domains) {
    static_assert(detail::HasSignature<Function>, "An operation's parameters cannot be `auto`");
    if constexpr (detail::domains_fit<detail::ParametersOf<Function>, gen::Domain<Given>...>()) {
        using Arguments = detail::ArgumentDomains<detail::ParametersOf<Function>, Given...>;
        Operation made(std::move(name), [function = std::move(function),
                                         arguments = Arguments(domains...)](bool calls) mutable {
            if (!calls) return arguments.skip();
            auto values = arguments.draw();
            if (detail::settle_call()) Arguments::call(function, std::move(values));
        });
        if constexpr (sizeof...(Given) > 0)
            made.preconditions_.push_back([domains...] { return !(domains.is_empty() || ...); });
        return made;
    }
    __builtin_unreachable();
}

}  // namespace lockstep
