#pragma once

#include <lockstep/detail/draws.hpp>
#include <lockstep/detail/shapes.hpp>

#include <cstdint>
#include <ostream>
#include <string>
#include <typeinfo>

// A value as C++ would write it, on one line. Any type compiles.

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

// Marks what a pointer leads to while that is shown, so that a cycle ends.
class Followed {
public:
    explicit Followed(const void* address);
    Followed(const Followed&) = delete;
    Followed& operator=(const Followed&) = delete;
    ~Followed();

    bool is_cycle() const;

private:
    const void* address_;
    const Followed* outer_;
};

std::string wide_literal(std::u32string_view units, std::string_view prefix, char quote);
std::string long_double_literal(long double value);
std::string int128_literal(Uint128 bits, bool is_signed);
std::string pointer_literal(const std::type_info& type, std::uintptr_t address);
// What `print` writes, made safe for one line of a terminal.
std::string printer_output(void (*print)(const void* value, std::ostream& stream),
                           const void* value);

// GoogleTest's two ways to print a type of one's own.
namespace printers {

// Or an enum that is based on a character would stream as one.
void operator<<(std::ostream&, char) = delete;
void operator<<(std::ostream&, signed char) = delete;
void operator<<(std::ostream&, unsigned char) = delete;

template <class T>
concept HasPrintTo = requires(const T& value, std::ostream* stream) { PrintTo(value, stream); };
template <class T>
concept Streams = requires(const T& value, std::ostream& stream) { operator<<(stream, value); };

template <class T>
void print(const void* value, std::ostream& stream) {
    if constexpr (HasPrintTo<T>) {
        PrintTo(*static_cast<const T*>(value), &stream);
    } else {
        operator<<(stream, *static_cast<const T*>(value));
    }
}

}  // namespace printers

template <class T>
std::string type_name_of() {
    return type_name(typeid(T).name());
}

template <Character T>
std::string show_characters(const T* first, std::size_t count, char quote) {
    if constexpr (std::same_as<T, char>) {
        return literal({first, count}, quote);
    } else {
        const char* const prefix = std::same_as<T, wchar_t> ? "L"
                                   : sizeof(T) == 1         ? "u8"
                                   : sizeof(T) == 2         ? "u"
                                                            : "U";
        return wide_literal(std::u32string(first, first + count), prefix, quote);
    }
}

// For where the declared type does not say what this one is: in an optional, say.
template <class T>
std::string show_with_type(const T& value) {
    std::string text = detail::show(value);
    if (text.starts_with('{')) return type_name_of<T>() + text;
    if (text == "std::nullopt" || text == "nullptr") return type_name_of<T>() + "{}";
    return text;
}

template <class T>
std::string show_alternative(const T& value) {
    if constexpr (std::integral<T> && !Character<T> && !Among<T, bool, int>) {
        return "static_cast<" + type_name_of<T>() + ">(" + detail::show(value) + ')';
    } else {
        return detail::show_with_type(value);
    }
}

template <class T>
std::string show_items(const T& items) {
    Braces all;
    for (const auto& item : items) all.add(detail::show(item));
    std::string text = all.text();
    // A std::array would take the first item's braces for those of the array within it.
    return TupleLike<T> && text.starts_with("{{") ? '{' + text + '}' : text;
}

template <class T, std::size_t... Index>
std::string show_tuple([[maybe_unused]] const T& value, std::index_sequence<Index...> /*indices*/) {
    using std::get;
    if constexpr (requires { (get<Index>(value), ...); }) {
        return Braces()(get<Index>(value)...);
    } else {
        return Braces()(value.template get<Index>()...);
    }
}

template <class T>
std::string show_adaptor(const T& value) {
    struct Opened : T {
        static const auto& items(const T& adaptor) { return adaptor.*&Opened::c; }
    };
    const char* const order = requires { typename T::value_compare; } ? "{}, " : "";
    return type_name_of<T>() + '(' + order + detail::show_with_type(Opened::items(value)) + ')';
}

template <class T>
std::string show_smart_pointer(const T& pointer) {
    if (pointer.get() == nullptr) return "nullptr";
    if constexpr (OwningPointer<T>) {
        const Followed followed(pointer.get());
        if (followed.is_cycle()) return "nullptr /* a cycle */";
        return (requires { pointer.use_count(); } ? "std::make_shared<" : "std::make_unique<") +
               type_name_of<typename T::element_type>() + ">(" + detail::show_with_type(*pointer) +
               ')';
    } else {
        return type_name_of<T>() + "{/* not null */}";
    }
}

// Only a pointer to characters is followed, since another may point past the end.
template <class T>
std::string show_pointer(T* pointer) {
    if (pointer == nullptr) return "nullptr";
    if constexpr (Character<std::remove_const_t<T>>) {
        return detail::show(std::basic_string_view<std::remove_const_t<T>>(pointer));
    } else if constexpr (std::is_function_v<T>) {
        return "{/* a function */}";  // its address would differ from run to run
    } else {
        return pointer_literal(typeid(T*), reinterpret_cast<std::uintptr_t>(pointer));
    }
}

template <class T>
std::string show_array(const T& items) {
    using Item = std::remove_cv_t<std::remove_extent_t<T>>;
    if constexpr (Character<Item>) {
        const std::basic_string_view<Item> all(items, std::extent_v<T>);
        const std::size_t end = all.find(Item{});
        if (end != all.npos && all.find_first_not_of(Item{}, end) == all.npos)
            return detail::show(all.substr(0, end));
    }
    return detail::show_items(items);
}

template <class T>
std::string show_built_in(const T& value) {
    if constexpr (std::same_as<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (Character<T>) {
        return show_characters(&value, 1, '\'');
    } else if constexpr (Among<T, Int128, Uint128>) {
        return int128_literal(static_cast<Uint128>(value), std::same_as<T, Int128>);
    } else if constexpr (std::integral<T>) {
        return literal(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value});
    } else if constexpr (Among<T, float, double>) {
        return literal(value);
    } else if constexpr (std::floating_point<T>) {
        return long_double_literal(static_cast<long double>(value));
    } else if constexpr (std::is_null_pointer_v<T>) {
        return "nullptr";
    } else if constexpr (std::is_pointer_v<T>) {
        return detail::show_pointer(value);
    } else if constexpr (std::is_bounded_array_v<T>) {
        return detail::show_array(value);
    } else {
        return "{/* cannot be shown */}";
    }
}

// A class or an enum with no printer.
template <class T>
std::string show_by_shape(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return type_name_of<T>() + '(' +
               detail::show(+static_cast<std::underlying_type_t<T>>(value)) + ')';
    } else if constexpr (TextLike<T>) {
        return literal(std::string_view(value));
    } else if constexpr (Optional<T>) {
        return value.has_value() ? detail::show_with_type(*value) : "std::nullopt";
    } else if constexpr (Variant<T>) {
        if (value.valueless_by_exception()) return "{/* valueless */}";
        return std::visit([](const auto& held) { return detail::show_alternative(held); }, value);
    } else if constexpr (Iterable<T>) {
        return detail::show_items(value);
    } else if constexpr (Adaptor<T> && !std::is_final_v<T> &&
                         requires { typename T::const_reference; }) {
        return detail::show_adaptor(value);
    } else if constexpr (TupleLike<T>) {
        return detail::show_tuple(value, std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (Aggregate<T>) {
        return type_name_of<T>() + detail::with_members(value, Braces());
    } else if constexpr (std::convertible_to<const T&, bool> && requires(T bit) { bit.flip(); }) {
        return value ? "true" : "false";  // an element of a std::vector<bool>
    } else {
        return type_name_of<T>() + "{/* give it an operator<< to see it */}";
    }
}

// What the standard's operator<< writes for these is not C++.
template <class T>
concept StreamsOtherwise = String<T> || SmartPointer<T> || Bitset<T>;

// A test framework's header may declare `framework_text(FrameworksPrinter, value)`. It gives
// nothing for a type that has no printer there.
struct FrameworksPrinter {};

template <class T>
std::string show(const T& value) {
    if constexpr (requires { framework_text(FrameworksPrinter(), value); }) {
        const auto print = [](const void* text, std::ostream& stream) {
            stream << *static_cast<const std::string*>(text);
        };
        if (const std::string text = framework_text(FrameworksPrinter(), value); !text.empty())
            return printer_output(print, &text);
    }
    if constexpr (!std::is_class_v<T> && !std::is_union_v<T> && !std::is_enum_v<T>) {
        return detail::show_built_in(value);
    } else if constexpr (printers::HasPrintTo<T> ||
                         (printers::Streams<T> && !StreamsOtherwise<T>)) {
        return printer_output(printers::print<T>, __builtin_addressof(value));
    } else if constexpr (String<T>) {
        return show_characters(value.data(), value.size(), '"');
    } else if constexpr (SmartPointer<T>) {
        return detail::show_smart_pointer(value);
    } else if constexpr (Bitset<T>) {
        return type_name_of<T>() + '(' + literal(value.to_string()) + ')';
    } else {
        return detail::show_by_shape(value);
    }
}

}  // namespace lockstep::detail
