#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

namespace lockstep::detail {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8, as in a file's name or a program's output, become U+FFFD.
inline std::string json_text(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json(nullptr);
}

}  // namespace lockstep::detail
