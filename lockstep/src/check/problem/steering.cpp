#include "lockstep/src/check/problem/generator.hpp"

#include <lockstep/detail/hash.hpp>

#include <algorithm>
#include <bit>

namespace lockstep::detail {

std::int64_t Question::simplest() const { return std::clamp<std::int64_t>(0, low, high); }

std::uint64_t Question::reach() const {
    return static_cast<std::uint64_t>(std::max(high - simplest(), simplest() - low));
}

Steering::Steering(const Sizes& sizes, std::uint64_t seed, std::uint64_t ordinal)
    : sizes_(sizes), seed_(seed), ordinal_(ordinal) {
    constexpr std::uint64_t full_grown = 100;  // only the sizes have to start small
    natural_.choose_profile({.ordinal = full_grown});
}

std::int64_t Steering::near(const Question& question, std::int64_t centre, std::uint64_t distance) {
    const Int low = std::max<Int>(question.low, Int{centre} - distance);
    const Int high = std::min<Int>(question.high, Int{centre} + distance);
    return static_cast<std::int64_t>(low + up_to(static_cast<std::uint64_t>(high - low)));
}

std::int64_t Steering::answer(const Question& question) {
    // A loop that draws until it likes the value must end, so no habit is kept for ever.
    if (ordinal_ == 0 && ++drawn_ <= 50) return question.simplest();
    if (is_plain() || question.place == 0) return near(question, 0, UINT64_MAX);
    constexpr std::int64_t longest_list = 2'000'000;
    const auto known = sizes_.find(question.place);
    const bool is_size =
        known != sizes_.end() ? known->second : question.low >= 0 && question.high <= longest_list;
    if (is_size) return size(question);
    return seed_ % 4 == 0 || up_to(15) == 0 ? near(question, 0, UINT64_MAX) : value(question);
}

std::int64_t Steering::size(const Question& question) {
    const std::uint64_t own = combine(seed_, question.place);
    // Most cases stay small, since a brute force can answer nothing else.
    std::uint64_t distance = 1 + std::min<std::uint64_t>(ordinal_ / 4, 3 + own % 10);
    if (ordinal_ % 8 == 3 && ordinal_ > 32) {
        const auto bits = static_cast<std::uint64_t>(std::bit_width(question.reach()));
        distance = std::uint64_t{8} << own % std::clamp<std::uint64_t>(bits, 1, 8);
    } else if (ordinal_ % 32 == 23 && own % 2 == 0) {
        return question.high;
    }
    return near(question, question.simplest(), distance);
}

std::int64_t Steering::value(const Question& question) {
    const auto shifted = [](std::int64_t it) { return static_cast<std::uint64_t>(it) + sign_bit; };
    const std::uint64_t own = combine(seed_, question.place);
    switch (own % 8) {
        case 0: return near(question, question.high, own / 8 % 3);
        case 1: return near(question, up_to(1) == 0 ? question.low : question.high, own / 8 % 2);
        case 2: return near(question, question.simplest(), 1 + own / 8 % 3);
        case 3: return near(question, question.simplest(), 10);
        case 4:
        case 5:
            return static_cast<std::int64_t>(
                natural_.integer(shifted(question.low), shifted(question.high), sign_bit) -
                sign_bit);
        default: return near(question, 0, UINT64_MAX);
    }
}

}  // namespace lockstep::detail
