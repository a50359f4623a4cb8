#include "lockstep/src/process/interrupt.hpp"

#include <csignal>

namespace lockstep::detail {
namespace {

volatile std::sig_atomic_t noted_signal = 0;

void note(int signal) { noted_signal = signal; }

}  // namespace

void defer_interrupts() {
    struct sigaction action{};
    action.sa_handler = note;
    action.sa_flags = SA_RESTART;  // poll() returns early all the same
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    struct sigaction hangup{};
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

int pending_interrupt() { return noted_signal; }

void throw_if_interrupted() {
    if (noted_signal != 0) throw Interrupted(noted_signal);
}

}  // namespace lockstep::detail
