#include "code.hpp"

#include <lockstep/property.hpp>

#include <cstdlib>

namespace guided {
namespace {

using namespace lockstep;
using Bytes = std::vector<std::uint8_t>;
using std::uint32_t;

LOCKSTEP_PROPERTY(Behind, AConstant, (std::uint64_t word)) { EXPECT_FALSE(is_constant(word)); }
LOCKSTEP_PROPERTY(Behind, ASwitch, (uint32_t tag)) { EXPECT_FALSE(is_rare_case(tag)); }
LOCKSTEP_PROPERTY(Behind, ASum, (uint32_t a, uint32_t b)) { EXPECT_FALSE(add_up(a, b)); }
LOCKSTEP_PROPERTY(Behind, Memcmp, (const std::string& text)) { EXPECT_FALSE(has_prefix(text)); }
LOCKSTEP_PROPERTY(Behind, Strcmp, (const std::string& text)) { EXPECT_FALSE(has_command(text)); }
LOCKSTEP_PROPERTY(Behind, AWord, (const Bytes& bytes)) { EXPECT_FALSE(has_big_endian_word(bytes)); }
LOCKSTEP_PROPERTY(Behind, Digits, (const std::string& text)) { EXPECT_FALSE(spells_number(text)); }
LOCKSTEP_PROPERTY(Behind, ALength, (const std::vector<int>& all)) { EXPECT_FALSE(is_long(all)); }
LOCKSTEP_PROPERTY(Behind, ALibrary, (const std::string& text)) { EXPECT_FALSE(is_keyword(text)); }
LOCKSTEP_PROPERTY(Behind, ATable, (const std::string& word)) { EXPECT_FALSE(is_in_table(word)); }
LOCKSTEP_PROPERTY(Behind, AProduct, (uint32_t x)) { EXPECT_FALSE(has_product(x)); }
LOCKSTEP_PROPERTY(Behind, ADenseSet, (const std::set<uint32_t>& all)) {
    if (is_dense(all)) label("dense");  // a failure would take long to shrink
}
LOCKSTEP_PROPERTY(Behind, ALull, (uint64_t x)) {
    static int cases = 0;
    if (++cases > 40'000 && is_constant(x)) label("past it");
}
LOCKSTEP_PROPERTY(Behind, Edges, (const Bytes& keys)) { EXPECT_FALSE(opens_doors(keys)); }

uint32_t same(uint32_t x) { return x; }

LOCKSTEP_AGREE(Bugs, Three, same, thrice_wrong);
LOCKSTEP_AGREE(Bugs, One, same, once_wrong);
LOCKSTEP_AGREE(Bugs, Two, same, twice_wrong);

LOCKSTEP_PROPERTY(Bugs, AfterMillionsOfDraws, (uint32_t x)) {
    if (x < 1000) return;
    EXPECT_TRUE(draw(gen::vector_of(gen::any<bool>(), {2'200'000, 2'200'000})).empty());
}

LOCKSTEP_PROPERTY(Bugs, BesideACrash, (uint32_t a, uint32_t b, uint32_t c)) {
    EXPECT_FALSE(crashes_or_fails(a, b, c));
}

// ODD in the environment stands for an edit of the source.
LOCKSTEP_PROPERTY(Sound, UntilEdited, ()) {
    static const std::string_view edit = std::getenv("ODD") == nullptr ? "" : std::getenv("ODD");
    if (edit == "domain") {
        EXPECT_LE(draw(gen::between(INT_MIN, 9)), 9);
        return;
    }
    const bool opens = opens_doors(draw(gen::any<Bytes>()));
    EXPECT_FALSE((opens && edit == "broken") || edit == "ruined");
}

LOCKSTEP_PROPERTY(Sound, InItsDomain, (uint32_t tag, const std::string& text),
                  gen::between(0U, 0x70000000U).filter([](uint32_t it) { return it % 2 == 0; }),
                  gen::string_of(gen::between('a', 'z'), {2, 20})) {
    EXPECT_FALSE(is_rare_case(tag) || has_command(text));
    EXPECT_TRUE(tag % 2 == 0 && text.size() >= 2 && text.size() <= 20);
}

}  // namespace
}  // namespace guided
