#include <lockstep/for_all.hpp>

#include <map>

std::map<std::string, void (*)()> tests;

#define TEST_NAMED(name)                                             \
    static void test_##name();                                       \
    const bool has_##name = (tests[#name] = test_##name) != nullptr; \
    void test_##name()
#define SOFT(...) (__VA_ARGS__ ? void() : throw std::runtime_error(#__VA_ARGS__))
#define FATAL SOFT

#include "planted.hpp"

int main(int /*argc*/, char** argv) try {
    tests.at(argv[1])();
} catch (const std::exception& error) {
    std::cout << error.what();
    return 1;
}
