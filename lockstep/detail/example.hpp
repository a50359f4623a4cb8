#pragma once

#include <lockstep/detail/arguments.hpp>
#include <lockstep/detail/same_value.hpp>

#include <bit>
#include <functional>
#include <memory>
#include <vector>

// Arguments that a user gives by value, taken apart so that domains can be steered to them.

namespace lockstep::detail {

// A value, or a member or an item of one. Its own parts follow it.
struct ValuePart {
    enum Kind : std::uint8_t { other, whole_number, natural_number, real_number, variant };

    const void* label;
    const void* value;
    bool (*equals)(const void* one, const void* other);
    std::uint64_t bits = 0;  // of a number, or a variant's index
    std::uint32_t end = 0;   // of its own parts, at any depth
    std::uint32_t size = 0;  // how many it holds itself
    Kind kind = other;
};

using ValueParts = std::vector<ValuePart>;

template <class T>
bool equals_as(const void* one, const void* other) {
    if constexpr (std::is_array_v<T>) {
        return false;  // no domain gives one
    } else {
        return same_value<false>(*static_cast<const T*>(one), *static_cast<const T*>(other));
    }
}

template <class T>
void add_value_parts(const T& value, ValueParts& parts) {
    static constexpr bool no = false;
    static constexpr bool yes = true;
    ValuePart whole{&label_of<T>, static_cast<const void*>(__builtin_addressof(value)),
                    equals_as<T>};
    const std::size_t place = parts.size();
    parts.push_back(whole);
    const auto add = [&](const auto&... each) {
        (detail::add_value_parts(each, parts), ...);
        whole.size += static_cast<std::uint32_t>(sizeof...(each));
    };
    if constexpr ((std::integral<T> && sizeof(T) <= 8) || std::is_enum_v<T>) {
        whole.kind = std::is_unsigned_v<T> ? ValuePart::natural_number : ValuePart::whole_number;
        whole.bits = static_cast<std::uint64_t>(static_cast<Int128>(value));
    } else if constexpr (std::floating_point<T>) {
        whole.kind = ValuePart::real_number;
        whole.bits = std::bit_cast<std::uint64_t>(static_cast<double>(value));
    } else if constexpr (Optional<T> || PlainPointer<T>) {
        if (value) add(*value);
    } else if constexpr (Variant<T>) {
        whole.kind = ValuePart::variant;
        whole.bits = value.index();
        std::visit(add, value);
    } else if constexpr (Bitset<T>) {
        for (std::size_t i = 0; i < value.size(); ++i) add(value.test(i) ? yes : no);
    } else if constexpr (Iterable<T>) {
        using Item = decltype(*std::begin(value));
        if constexpr (std::same_as<Item, bool>) {
            for (const bool item : value) add(item ? yes : no);
        } else if constexpr (std::is_reference_v<Item> &&
                             !std::same_as<std::remove_cvref_t<Item>, T>) {
            for (const auto& item : value) add(item);
        }
    } else if constexpr (requires { requires TupleLike<T> && is_standard<T>(); }) {
        std::apply(add, value);
    } else if constexpr (Aggregate<T>) {
        detail::with_members(value, add);
    }
    whole.end = static_cast<std::uint32_t>(parts.size());
    parts[place] = whole;
}

// One argument, with its type erased.
struct GivenValue {
    std::shared_ptr<void> value;
    void (*add_parts)(const void* value, ValueParts& parts);
    std::string (*show)(const void* value);
};

template <class T>
GivenValue given_value(T value) {
    return {std::make_shared<T>(std::move(value)),
            [](const void* it, ValueParts& parts) {
                add_value_parts(*static_cast<const T*>(it), parts);
            },
            [](const void* it) { return detail::show(*static_cast<const T*>(it)); }};
}

// It makes the arguments anew each time, since a body may use them up.
using Example = std::function<std::vector<GivenValue>()>;

// A literal keeps any NUL within it.
struct WrittenText : std::string {
    WrittenText() = default;
    template <class Text>
        requires std::is_constructible_v<std::string, const Text&>
    WrittenText(const Text& text) : std::string(text) {  // NOLINT(google-explicit-constructor)
        if constexpr (std::is_bounded_array_v<Text>) assign(text, std::extent_v<Text> - 1);
    }
    WrittenText(std::initializer_list<char> characters) : std::string(characters) {}
};

template <class Parameter>
using AsWritten =
    std::conditional_t<std::same_as<Owned<Parameter>, std::string>, WrittenText, Owned<Parameter>>;

template <class... Parameters>
struct ExampleOf {
    static std::vector<GivenValue> make(AsWritten<Parameters>... values) {
        return {given_value<Owned<Parameters>>(std::move(values))...};
    }
};

template <class... Parameters>
ExampleOf<Parameters...> example_for(Types<Parameters...> types);
template <class... Parameters>
ExampleOf<Parameters...> example_for(void (*body)(Parameters...));
template <class Fixture, class... Parameters>
ExampleOf<Parameters...> example_for(void (Fixture::*body)(Parameters...));

class Property;

bool add_example(Property& property, Example example);
// A path that is not absolute starts from the source file's folder.
bool add_seeds(Property& property, const std::string& path);
bool add_dictionary(Property& property, const std::string& path);

}  // namespace lockstep::detail
