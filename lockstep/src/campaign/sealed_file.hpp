#pragma once

#include <lockstep/detail/subject_info.hpp>

#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/json.hpp"
#include "lockstep/src/support/units.hpp"

#include <functional>

// A campaign's JSON files. Each starts with the format's version, and ends with a checksum.
namespace lockstep::detail {

inline constexpr int folder_format = 2;

// How a value is stored, where that is not as JSON has it.
template <class T>
struct Form {
    Json (*write)(const T&);
    T (*read)(const Json&);
};

std::string hex(std::uint64_t word);

namespace forms {
// 64-bit words are strings, which no JSON reader rounds.
extern const Form<std::uint64_t> hexadecimal;
// Whole ones, so that the checksum does not depend on how a fraction is printed.
extern const Form<Seconds> milliseconds;
// A string if they are plain text, and otherwise {"hex": "fe0a"}.
extern const Form<std::string> bytes;
extern const Form<Words> words;
}  // namespace forms

// The keys of one JSON object. A function that names each to this both writes and reads a record.
struct Keys {
    Json& json;
    bool reads;

    template <class T>
    void operator()(const char* key, T& value) const {
        reads ? void(value = json.at(key).get<T>()) : void(json[key] = value);
    }
    template <class T>
    void operator()(const char* key, std::optional<T>& value) const {
        if (!reads) json[key] = or_null(value);
        if (reads && !json.at(key).is_null()) value = json.at(key).get<T>();
    }
    template <class T>
    void operator()(const char* key, T& value, const Form<T>& form) const {
        reads ? void(value = form.read(json.at(key))) : void(json[key] = form.write(value));
    }
    // For a key that earlier releases did not write. Then the value stays as it is.
    void newer(const char* key, auto& value, const auto&... form) const {
        if (!reads || json.contains(key)) (*this)(key, value, form...);
    }
};

using Description = std::function<void(const Keys&)>;

void write_sealed(const Path& path, const Description& describe);
// Throws InputError for a newer format, or if the file is damaged or `describe` throws.
void read_sealed(const Path& path, const Description& describe);

}  // namespace lockstep::detail
