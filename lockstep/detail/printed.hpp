#pragma once

#include <lockstep/detail/parts.hpp>

#include <string>

// Whether a test framework's printer has anything to add to Lockstep's own.
namespace lockstep::detail {

template <class T>
concept UsersType = (std::is_class_v<T> || std::is_enum_v<T>) && !is_standard<T>();

// Catch2 and doctest print "{?}" for a class that they do not know, and a number for an enum.
template <class T>
std::string if_telling(const std::string& text) {
    const bool is_number = text.find_first_not_of("-0123456789") == std::string::npos;
    return text.find("{?}") != std::string::npos || (std::is_enum_v<T> && is_number) ? "" : text;
}

}  // namespace lockstep::detail
