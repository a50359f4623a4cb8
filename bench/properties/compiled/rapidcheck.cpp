// Only ever compiled, to time that. lockstep.cpp has the same five properties.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>

RC_GTEST_PROP(Five, Adding, (std::uint64_t a, std::uint64_t b)) { RC_ASSERT(a + b == b + a); }

RC_GTEST_PROP(Five, Sorting, (std::vector<int> values)) {
    std::ranges::sort(values);
    RC_ASSERT(std::ranges::is_sorted(values));
}

RC_GTEST_PROP(Five, Erasing, (std::string text)) {
    RC_PRE(!text.empty());
    const std::size_t size = text.size();
    const auto at = *rc::gen::inRange<std::size_t>(0, size);
    RC_ASSERT(text.erase(at, 1).size() == size - 1);
}

RC_GTEST_PROP(Five, Inserting, (std::map<int, std::string> names, int key)) {
    names[key] = "x";
    RC_ASSERT(names.count(key) == 1U);
}

RC_GTEST_PROP(Five, Squaring, (double x)) { RC_ASSERT_FALSE(x * x < 0); }
