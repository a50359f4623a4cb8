#include <lockstep/gen.hpp>

#include "lockstep/src/support/unicode.hpp"

namespace lockstep {

std::shared_ptr<const detail::AnyDrawer> detail::share(const AnyDrawer* drawer) {
    return std::shared_ptr<const AnyDrawer>(drawer);
}

gen::Domain<std::string> gen::string_of(Domain<char> character, Length length) {
    return container_of<std::string>(std::move(character), length);
}

gen::Domain<std::string> gen::bytes(Length length) { return string_of(any<char>(), length); }

gen::Domain<std::string> gen::utf8(Length length) {
    return container_of<std::u32string>(any<char32_t>(), length)
        .map([](const std::u32string& codes) {
            std::string text;
            for (const char32_t code : codes) text += detail::utf8_of(code);
            return text;
        });
}

}  // namespace lockstep
