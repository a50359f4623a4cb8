#pragma once

// All that a test framework's adapter uses of Lockstep. An adapter is compiled in the user's own
// build, against the user's own version of that framework.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lockstep {
class AnyGame;
}

namespace lockstep::detail {

struct Declaration;
class Property;

// What a framework that has a test for the property does for it.
struct Registration {
    bool is_disabled = false;
    std::function<void()> set_up{};  // may be called again
    std::function<void(const std::function<void()>&)>
        host{};  // calls the function within that test
};

// For the case in hand.
void report_assertion(const char* file, int line, std::string_view message);
void report_skip(const char* file, int line, std::string_view why);

bool is_in_case();

// Whether it has failed, or is to be skipped.
bool is_case_over();

// For a framework that handles signals. In a worker, this undoes that.
void take_back_signals();

// Whether this process runs cases for a supervisor, or is starting in order to.
bool is_worker();

// It lasts as long as the program.
Property& register_property(const Declaration& declaration, Registration registration);

// Leaves the case in hand in the environment. If the program is then started again, as for a death
// test, its property runs that case alone.
void hand_case_on();

// What the framework is to make of one test.
struct TestOutcome {
    enum Kind : std::uint8_t { failed, skipped, passed } kind = failed;
    std::string message;  // for a pass, what is worth knowing of it
    std::vector<std::pair<std::string, std::string>> records{};  // for its reports
};

// The test that a framework is running.
struct TestInHand {
    std::string name;
    std::vector<std::string> selection{};  // arguments with which the program runs it alone
    // For a fresh worker. It gets the program's own arguments too, if those do no harm.
    std::vector<std::string> quiet{};
    bool keeps_arguments = true;
    std::string place{};  // of the call within it
};

struct Adapter {
    std::string_view framework;
    std::optional<TestInHand> (*test_in_hand)();
    // Calls the function with the framework's assertions going to the case in hand.
    void (*host)(const std::function<void()>& work);
    void (*conclude)(const TestOutcome& outcome, const char* file, int line);
    void (*end_case)() = nullptr;
};

// Before main.
bool add_adapter(const Adapter& adapter);

struct NamedTest {
    std::string suite;
    std::string name;
    std::function<TestOutcome(const TestInHand&)> run;
};

NamedTest test_for(Property& property);
std::vector<NamedTest> tests_for(const std::vector<AnyGame>& games);

}  // namespace lockstep::detail
