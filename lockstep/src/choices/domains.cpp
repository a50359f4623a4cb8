#include <lockstep/detail/arguments.hpp>
#include <lockstep/gen.hpp>

#include "lockstep/src/choices/draws.hpp"
#include "lockstep/src/choices/seeker.hpp"
#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/support/traps.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <stdexcept>

namespace lockstep {

std::shared_ptr<const detail::AnyDrawer> detail::share(const AnyDrawer* drawer) {
    return std::shared_ptr<const AnyDrawer>(drawer);
}

void detail::refuse_argument(const std::string& value, const std::string& type) {
    throw std::invalid_argument("a domain gave " + value + ", which does not fit a " + type);
}

long double detail::draw_long_double(long double low, long double high) {
    const NoTraps ours;
    if (Walk* const walk = current_walk()) walk->refuse("a long double has too many values");
    // An end that overflowed to infinity would let in NaN.
    const auto narrowed = [](long double end) {
        return static_cast<double>(
            std::isinf(end) ? end : std::clamp<long double>(end, -DBL_MAX, DBL_MAX));
    };
    constexpr std::array<long double, 4> limits = {LDBL_EPSILON, LDBL_MIN, LDBL_TRUE_MIN, LDBL_MAX};
    constexpr std::array weights = {5U, 1U, 1U, 1U};
    long double value = draw_real(narrowed(low), narrowed(high), false);
    switch (draw_alternative(weights)) {
        case 1: value *= 1 + draw_signed(-2048, 2048) * LDBL_EPSILON; break;
        case 2: value = std::ldexp(value, draw_between(-16'384, 16'384)); break;
        case 3: value = std::copysign(limits[draw_alternative(limits.size())], value); break;
        default: break;
    }
    return std::clamp(value, low, high);
}

gen::Domain<char> gen::element_of(const char* characters) {
    return element_of(std::string_view(characters));
}

gen::Domain<std::string> gen::string_of(const Domain<char>& character, Length length) {
    return container_of<std::string>(character, length);
}

gen::Domain<std::string> gen::bytes(Length length) { return string_of(any<char>(), length); }

gen::Domain<std::string> gen::utf8(Length length) {
    using namespace detail;
    return from([codes = container_of<std::u32string>(any<char32_t>(), length)] {
        if (auto sought = is_seeking ? seeker->text() : std::nullopt) {
            Values choices;
            while (const auto code = first_code_point(*sought)) {
                choices.insert(choices.end(), {1, choice_of_character(code->value)});
                sought->remove_prefix(code->length);
            }
            choices.push_back(0);
            seeker->dictate(choices);
        }
        std::string text;
        for (const char32_t code : codes()) text += utf8_of(code);
        return text;
    });
}

}  // namespace lockstep
