#include "lockstep/src/adapters/gtest/register_test.hpp"

#include "lockstep/src/support/terminal.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

namespace lockstep::detail {
namespace {

class SuiteTest : public testing::Test {
public:
    explicit SuiteTest(std::function<void()> body) : body_(std::move(body)) {}

    // Where cases run in this process, an engine's exit(0) must not look like a pass.
    void TestBody() override {
        static pid_t testing_in = 0;
        [[maybe_unused]] static const int registered = std::atexit([] {
            if (testing_in != getpid()) return;
            print_note("the code under test called exit");
            std::_Exit(EXIT_FAILURE);
        });
        const std::unique_ptr<pid_t, void (*)(pid_t*)> running(&testing_in,
                                                               [](pid_t* it) { *it = 0; });
        testing_in = getpid();
        body_();
    }

private:
    std::function<void()> body_;
};

}  // namespace

void register_test(const std::string& suite, const std::string& name, const char* file, int line,
                   const std::function<void(std::uint64_t)>& body) {
    // As a plain Test, so that a user's TEST can be in the same suite.
    testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, file, line,
                          [body, runs = std::uint64_t{0}]() mutable -> testing::Test* {
                              return new SuiteTest([body, repeat = runs++] { body(repeat); });
                          });
}

}  // namespace lockstep::detail
