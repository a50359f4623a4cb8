// Only ever compiled, to time that. rapidcheck.cpp has the same five properties.

#include <lockstep/property.hpp>

#include <algorithm>
#include <map>

using namespace lockstep;

LOCKSTEP_PROPERTY(Five, Adding, (std::uint64_t a, std::uint64_t b)) { EXPECT_EQ(a + b, b + a); }

LOCKSTEP_PROPERTY(Five, Sorting, (std::vector<int> values)) {
    std::ranges::sort(values);
    EXPECT_TRUE(std::ranges::is_sorted(values));
}

LOCKSTEP_PROPERTY(Five, Erasing, (std::string text)) {
    assume(!text.empty());
    const std::size_t size = text.size();
    const auto at = draw(gen::between<std::size_t>(0, size - 1));
    EXPECT_EQ(text.erase(at, 1).size(), size - 1);
}

LOCKSTEP_PROPERTY(Five, Inserting, (std::map<int, std::string> names, int key)) {
    names[key] = "x";
    EXPECT_EQ(names.count(key), 1U);
}

LOCKSTEP_PROPERTY(Five, Squaring, (double x)) { EXPECT_FALSE(x * x < 0); }
