#pragma once

#include <lockstep/rules/monomino.hpp>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstddef>
#include <ostream>
#include <utility>
#include <vector>

// What the RapidCheck tests share.

namespace lockstep {

// Both ends included. On its own, rc::gen::inRange seldom reaches the top of its range.
template <class T>
rc::Gen<T> any_between(T low, T high) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(low, high + 1));
}

// Shrinks towards the first value, where rc::gen::elementOf does not shrink at all.
template <class T>
rc::Gen<T> any_among(std::vector<T> values) {
    const auto index = any_between<std::size_t>(0, values.size() - 1);
    return rc::gen::map(index, [values = std::move(values)](std::size_t i) { return values[i]; });
}

namespace monomino {

inline void showValue(Block block, std::ostream& out) {
    out << static_cast<int>(block.shape) << ' ' << int{block.x} << ' ' << int{block.y};
}

// Often of only a few kinds, which stack up and make the boards cycle.
inline rc::Gen<std::vector<Block>> any_blocks() {
    const auto kinds = rc::gen::mapcat(any_among<std::size_t>({1, 2, 3, 8, 40}), [](std::size_t n) {
        return rc::gen::container<std::vector<Block>>(n, any_among(placements()));
    });
    return rc::gen::mapcat(kinds, [](const std::vector<Block>& bag) {
        return rc::gen::scale(4, rc::gen::container<std::vector<Block>>(any_among(bag)));
    });
}

}  // namespace monomino
}  // namespace lockstep
