#pragma once

#include <lockstep/detail/draws.hpp>
#include <lockstep/detail/shapes.hpp>

#include <sstream>
#include <string>
#include <typeinfo>

// A value as C++ would write it.

namespace lockstep::detail {

template <class T>
std::string show(const T& value);

// Gathers "{1, 2, 3}".
class Braces {
public:
    void add(const std::string& item);
    std::string text() const;

    template <class... T>
    std::string operator()(const T&... items) const {
        Braces all;
        (all.add(detail::show(items)), ...);
        return all.text();
    }

private:
    std::string text_;
};

// GoogleTest's two ways to print a type of one's own.
template <class T>
concept HasPrintTo = requires(const T& value, std::ostream* stream) { PrintTo(value, stream); };
template <class T>
concept Streams = requires(const T& value, std::ostream& stream) { operator<<(stream, value); };

template <class T>
std::string show(const T& value) {
    if constexpr (std::same_as<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::same_as<T, char>) {
        return literal({&value, 1}, '\'');
    } else if constexpr (std::integral<T>) {
        return literal(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value});
    } else if constexpr (std::floating_point<T>) {
        return literal(static_cast<double>(value), std::same_as<T, float>);
    } else if constexpr (Text<T>) {
        return literal(std::string_view(value));
    } else if constexpr (Optional<T>) {
        return value ? detail::show(*value) : "std::nullopt";
    } else if constexpr (OwningPointer<T>) {
        return value ? "new " + detail::show(*value) : "nullptr";
    } else if constexpr (Variant<T>) {
        return std::visit([](const auto& held) { return detail::show(held); }, value);
    } else if constexpr (HasPrintTo<T> || Streams<T>) {
        std::ostringstream stream;
        if constexpr (HasPrintTo<T>) {
            PrintTo(value, &stream);
        } else {
            stream << value;
        }
        return stream.str();
    } else if constexpr (std::is_enum_v<T>) {
        return type_name(typeid(T).name()) + '(' +
               detail::show(+static_cast<std::underlying_type_t<T>>(value)) + ')';
    } else if constexpr (Iterable<T>) {
        Braces all;
        for (const auto& item : value)
            all.add(detail::show<std::iter_value_t<decltype(std::begin(value))>>(item));
        return all.text();
    } else if constexpr (TupleLike<T>) {
        return std::apply(Braces(), value);
    } else if constexpr (Aggregate<T>) {
        return type_name(typeid(T).name()) + with_members(value, Braces());
    } else {
        return type_name(typeid(T).name()) + "{/* give it an operator<< to see it */}";
    }
}

}  // namespace lockstep::detail
