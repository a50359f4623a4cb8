#include <fast_float/fast_float.h>
#include <lockstep/property.hpp>

#include <bit>
#include <cstdlib>

using namespace lockstep;

namespace {

// The bits, so that 0.0 and -0.0 differ, and the number of characters read.
using Parsed = std::pair<std::uint64_t, std::ptrdiff_t>;

Parsed with_strtod(const std::string& text) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    return {std::bit_cast<std::uint64_t>(value), end - text.c_str()};
}

Parsed with_fast_float(const std::string& text) {
    double value = 0;
    const char* const end =
        fast_float::from_chars(text.data(), text.data() + text.size(), value).ptr;
    return {std::bit_cast<std::uint64_t>(value), end - text.data()};
}

gen::Domain<std::string> numerals() {
    return gen::from([digits = gen::string_of(gen::between('0', '9'), {1, 800})] {
        std::string text = draw(gen::any<bool>()) ? "-" : "";
        text += draw(digits);
        if (draw(gen::any<bool>())) text += '.' + draw(digits);
        if (draw(gen::any<bool>())) text += 'e' + std::to_string(draw(gen::between(-400, 400)));
        return text;
    });
}

}  // namespace

LOCKSTEP_AGREE(FastFloat, MatchesStrtod, with_strtod, with_fast_float, numerals());
