#pragma once

#include <lockstep/detail/case.hpp>
#include <lockstep/detail/shapes.hpp>

#include <cstring>
#include <stdexcept>
#include <vector>

// Messages between a supervisor and its workers. Both are the same program, so plain data goes as
// its bytes, and any other struct as its members.
namespace lockstep::detail {

template <class... Options, class Use>
void with_option(std::variant<Options...>& value, std::size_t index, const Use& use) {
    std::size_t at = 0;
    ((at++ == index ? use(value.index() == index ? std::get<Options>(value)
                                                 : value.template emplace<Options>())
                    : void()),
     ...);
}

// Walks a value, and has `copy(address, size)` write or read each run of plain bytes.
template <class T, class Copy>
void transfer(T& value, const Copy& copy) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        copy(&value, sizeof value);
    } else if constexpr (Among<T, Built, Deferred>) {
        throw std::logic_error("a case that is no plain data cannot leave its process");
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        transfer(present, copy);
        if (present) transfer(value ? *value : value.emplace(), copy);
    } else if constexpr (requires { value.valueless_by_exception(); }) {
        std::size_t index = value.index();
        transfer(index, copy);
        with_option(value, index, [&](auto& held) { transfer(held, copy); });
    } else if constexpr (requires { value.resize(0); }) {
        std::size_t size = value.size();
        transfer(size, copy);
        value.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            if (size != 0) copy(value.data(), size * sizeof value[0]);
        } else {
            for (auto& element : value) transfer(element, copy);
        }
    } else if constexpr (requires { typename T::mapped_type; }) {
        std::vector<std::pair<typename T::key_type, typename T::mapped_type>> all(value.begin(),
                                                                                  value.end());
        transfer(all, copy);
        value.insert(all.begin(), all.end());
    } else if constexpr (requires { value.second; }) {
        transfer(value.first, copy);
        transfer(value.second, copy);
    } else {
        with_members(value, [&](auto&... members) { (transfer(members, copy), ...); });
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
