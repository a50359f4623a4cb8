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

// "index 3 of argument 1", or empty.
template <class Values>
std::string place_among(const Values& values, const void* address) {
    std::string place;
    std::size_t number = 0;
    const auto look_in = [&](const auto& argument) {
        ++number;
        if constexpr (requires { address == argument.data() + argument.size(); }) {
            const auto ordered = [](const void* one, const void* other) {
                return std::less_equal()(one, other);
            };
            if (address != nullptr && ordered(argument.data(), address) &&
                ordered(address, argument.data() + argument.size())) {
                const auto index =
                    static_cast<const std::remove_pointer_t<decltype(argument.data())>*>(address) -
                    argument.data();
                place = "index " + std::to_string(index) + " of argument " + std::to_string(number);
            }
        }
    };
    std::apply([&](const auto&... each) { (look_in(each), ...); }, values);
    return place;
}

// " to the bytes 07 00", read without a sanitizer's check: a pointer may be just past a table.
std::string bytes_at(const void* address, std::size_t size);

template <class Item, class Values>
Pointee pointee_of(Item* address, const Values& values) {
    if (std::string place = place_among(values, address); !place.empty()) return {place};
    // The other side may return the same address, with something else there.
    if constexpr (requires {
                      sizeof(Item);
                      requires !Character<std::remove_const_t<Item>>;
                  }) {
        if (address != nullptr) return {detail::show(address) + bytes_at(address, sizeof(Item))};
    }
    return {detail::show(address)};
}

}  // namespace lockstep::detail
