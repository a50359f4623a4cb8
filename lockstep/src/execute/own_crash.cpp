#include "lockstep/src/execute/own_crash.hpp"

#include "lockstep/src/execute/worker_main.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/posix.hpp"

#include <unistd.h>

#include <array>
#include <csignal>

namespace lockstep::detail {
namespace {

pid_t reporting_process = 0;

void on_crash(int signal) {
    if (getpid() != reporting_process) {
        std::raise(signal);  // the handler has been reset, so this is fatal
        return;
    }
    write_all(STDERR_FILENO, "the oracle or a generator crashed; `fuzz` can find the input\n");
    _exit(exit_code::tool_failed);
}

}  // namespace

void report_own_crashes() {
    reporting_process = getpid();
    struct sigaction action{};
    action.sa_handler = on_crash;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    sigaction(SIGABRT, &action, nullptr);
    if (has_address_sanitizer()) return;          // it explains the rest better
    static std::array<char, 65'536> spare_stack;  // for when the crash is a stack overflow
    const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
    sigaltstack(&stack, nullptr);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(signal, &action, nullptr);
}

}  // namespace lockstep::detail
