#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lockstep {

// The points that a case reached, out of a fixed number.
class Coverage {
public:
    explicit Coverage(std::span<std::uint64_t> words) : words_(words) {}
    void reach(std::size_t point) { words_[point / 64] |= std::uint64_t{1} << point % 64; }

private:
    std::span<std::uint64_t> words_;
};

}  // namespace lockstep
