#pragma once

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/units.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

// A campaign's JSON files. Each starts with the format's version, and ends with a checksum.

namespace lockstep::detail {

inline constexpr int folder_format = 2;

void write_sealed(const Path& path, const Json& content);

// Throws InputError for a newer format, or if the file is damaged or `decode` throws.
void read_sealed(const Path& path, const std::function<void(const Json&)>& decode);

// 64-bit words are strings, which no JSON reader rounds. Times are whole milliseconds, so that the
// checksum does not depend on how a fraction is printed.
std::string hex(std::uint64_t word);
std::uint64_t from_hex(const Json& text);
std::uint64_t milliseconds(Seconds time);
Seconds from_milliseconds(const Json& count);

// Any bytes: a string if they are plain text, and otherwise {"hex": "fe0a"}.
Json bytes_json(const std::string& bytes);
std::string bytes_in(const Json& json);

template <class T>
std::optional<T> unless_null(const Json& value) {
    return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

}  // namespace lockstep::detail
