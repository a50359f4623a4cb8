#include <lockstep/property.hpp>

int kind_of(std::string_view text);

LOCKSTEP_PROPERTY(Counted, Kinds, (const std::string& text)) { EXPECT_LT(kind_of(text), 3); }
