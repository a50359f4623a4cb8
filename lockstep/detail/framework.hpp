#pragma once

// All that a test framework's adapter uses of Lockstep. An adapter is compiled in the user's own
// build, against the user's own version of that framework.

#include <lockstep/any_game.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lockstep::detail {

struct Declaration;
class Property;

// What the adapter does for one property.
struct Framework {
    // Calls the function with the framework's assertions going to the two below.
    std::function<void(const std::function<void()>&)> host;
    void (*end_case)();
    bool is_disabled = false;
};

void report_assertion(const char* file, int line, std::string_view message);
void report_skip(const char* file, int line, std::string_view why);

// Whether this process runs cases for a supervisor, or is starting in order to.
bool is_worker();

// It lasts as long as the program.
Property& register_property(const Declaration& declaration, Framework framework);

// Leaves the case in hand in the environment. If the program is then started again, as for a death
// test, its property runs that case alone.
void hand_case_on();

// What the framework is to make of one test.
struct TestOutcome {
    enum Kind : std::uint8_t { failed, skipped, passed } kind = failed;
    std::string message;
    std::vector<std::pair<std::string, std::string>> records{};  // for its reports
};

struct NamedTest {
    std::string suite;
    std::string name;
    // With these arguments after its own, the program would run this test alone.
    std::function<TestOutcome(std::vector<std::string> arguments)> run;
};

NamedTest test_for(const Property& property);
std::vector<NamedTest> tests_for(const Games& games);

}  // namespace lockstep::detail
