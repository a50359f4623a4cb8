#pragma once

#include <lockstep/detail/arguments.hpp>

#include <iterator>
#include <ostream>
#include <string>

// Calling one side of an agreement, and keeping what it gave.

namespace lockstep::detail {

struct NoResult {
    bool operator==(const NoResult&) const = default;
};

// A benchmark must not time the gate.
template <bool Gated = true, class Function, class Values>
auto result_of(Function& function, Values& values) {
    const auto call = [&](auto&... each) -> decltype(auto) {
        [[maybe_unused]] const std::conditional_t<Gated, UnderTest, NoResult> theirs;
        if constexpr (std::is_invocable_v<Function&, decltype(each)...>) {
            return function(each...);
        } else {
            return function(std::move(each)...);
        }
    };
    if constexpr (std::is_void_v<decltype(std::apply(call, values))>) {
        return std::apply(call, values), NoResult();
    } else {
        return std::apply(call, values);
    }
}

template <class T>
concept Address = std::contiguous_iterator<T>;

// What a pointer or an iterator leads to, in words that do not depend on where the arguments are.
struct Pointee {
    std::string text;

    bool operator==(const Pointee&) const = default;
    friend std::ostream& operator<<(std::ostream& stream, const Pointee& it) {
        return stream << it.text;
    }
};

template <class Item, class Values>
Pointee pointee_of(Item* address, const Values& values) {
    std::string place;
    std::size_t number = 0;
    const auto look_in = [&](const auto& argument) {
        ++number;
        if constexpr (requires { address == argument.data() + argument.size(); }) {
            const std::less_equal<> ordered;
            if (address != nullptr && ordered(argument.data(), address) &&
                ordered(address, argument.data() + argument.size())) {
                place = "index " + std::to_string(address - argument.data()) + " of argument " +
                        std::to_string(number);
            }
        }
    };
    std::apply([&](const auto&... each) { (look_in(each), ...); }, values);
    return {place.empty() ? detail::show(address) : place};
}

// A copy of what a result looks at, since the other side may write to the same buffer.
template <bool BothAddresses, class Result, class Values>
auto snapshot(Result result, [[maybe_unused]] const Values& values) {
    if constexpr (BothAddresses) {
        return pointee_of(std::to_address(result), values);
    } else if constexpr (!std::same_as<Result, Owned<Result>>) {
        return Owned<Result>(result.begin(), result.end());
    } else {
        return result;
    }
}

}  // namespace lockstep::detail
