#pragma once

#include "lockstep/src/choices/corpus.hpp"
#include "lockstep/src/finding/finding.hpp"

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

// Messages between a supervisor and its workers. Both are the same program, so plain data goes as
// its bytes. Any other struct lists its members in a `fields` function.

namespace lockstep::detail {

inline auto fields(Panel& it) { return std::tie(it.title, it.columns, it.tiles, it.row_labels); }
inline auto fields(Picture& it) { return std::tie(it.panels, it.note); }
inline auto fields(Failure& it) {
    return std::tie(it.actor, it.property, it.message, it.expected, it.actual, it.cause);
}
inline auto fields(TestCase& it) { return std::tie(it.text, it.size); }
inline auto fields(Tally& it) {
    return std::tie(it.cases, it.steps, it.digest, it.features, it.coverage, it.labels,
                    it.rejections);
}
inline auto fields(Record& it) { return std::tie(it.choices, it.spans, it.valid); }
inline auto fields(Comparison& it) {
    return std::tie(it.site, it.kind, it.has_constant, it.one, it.other);
}
inline auto fields(Entry& it) {
    return std::tie(it.index, it.origin, it.record, it.hash, it.merits, it.comparisons, it.scores,
                    it.rarest_site);
}
inline auto fields(Exploration& it) {
    return std::tie(it.pairs, it.states, it.transitions, it.counterexample, it.moves);
}

// Walks a value, and has `copy(address, size)` write or read each run of plain bytes.
template <class T, class Copy>
void transfer(T& value, const Copy& copy) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        copy(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        transfer(present, copy);
        if (present) transfer(value ? *value : value.emplace(), copy);
    } else if constexpr (requires { value.resize(0); }) {
        std::size_t size = value.size();
        transfer(size, copy);
        value.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            if (size != 0) copy(value.data(), size * sizeof value[0]);
        } else {
            for (auto& element : value) transfer(element, copy);
        }
    } else if constexpr (requires { value.second; }) {
        transfer(value.first, copy);
        transfer(value.second, copy);
    } else {
        std::apply([&](auto&... members) { (transfer(members, copy), ...); }, fields(value));
    }
}

template <class T>
std::string pack(T value) {
    std::string bytes;
    transfer(value, [&](const void* from, std::size_t size) {
        bytes.append(static_cast<const char*>(from), size);
    });
    return bytes;
}

template <class T>
T unpack(std::string_view bytes) {
    T value{};
    transfer(value, [&](void* to, std::size_t size) {
        if (size > bytes.size()) throw std::runtime_error("a worker's message is cut short");
        std::memcpy(to, bytes.data(), size);
        bytes.remove_prefix(size);
    });
    return value;
}

}  // namespace lockstep::detail
