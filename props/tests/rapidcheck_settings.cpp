#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace {

std::string setting(const char* name, const char* otherwise) {
    const char* const value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : otherwise;
}

bool is_number(const std::string& text) {
    return text.find_first_not_of("0123456789") == std::string::npos;
}

// RapidCheck reads RC_PARAMS at its first check. Given no seed, it draws one and prints it.
struct RapidCheckSettings : testing::Environment {
    void SetUp() override {
        const std::string cases = setting("LOCKSTEP_CASES", "300");
        const std::string seed = setting("LOCKSTEP_SEED", "0");
        // RapidCheck would read "1,000" as 1, and pass on no cases at all.
        EXPECT_TRUE(is_number(cases) && std::stod(cases) > 0) << "bad LOCKSTEP_CASES: " << cases;
        EXPECT_TRUE(is_number(seed) || seed == "random") << "bad LOCKSTEP_SEED: " << seed;
        const auto params = "max_success=" + cases + (seed == "random" ? "" : " seed=" + seed);
        setenv("RC_PARAMS", params.c_str(), /*replace=*/0);
    }
};

const auto* const settings = testing::AddGlobalTestEnvironment(new RapidCheckSettings);

}  // namespace
