#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Numbers as up to eight bytes, the lowest first unless it says otherwise.

namespace lockstep::detail {

inline std::uint64_t number_in(std::string_view bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        number |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    }
    return number;
}

inline std::string bytes_of_number(std::uint64_t number, std::size_t width,
                                   bool big_endian = false) {
    std::string bytes(width, '\0');
    for (std::size_t i = 0; i < width; ++i) {
        bytes[big_endian ? width - 1 - i : i] = static_cast<char>(number >> 8 * i);
    }
    return bytes;
}

}  // namespace lockstep::detail
