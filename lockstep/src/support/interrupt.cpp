#include "lockstep/src/support/interrupt.hpp"

#include <unistd.h>

#include <csignal>

namespace lockstep::detail {
namespace {

volatile std::sig_atomic_t noted_signal = 0;

volatile std::sig_atomic_t grace_seconds = 0;

void note(int signal) {
    if (noted_signal == 0) alarm(static_cast<unsigned>(grace_seconds));
    noted_signal = signal;
}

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

void exit_if_slow_to_stop() {
    std::signal(SIGALRM, [](int signal) {
        if (noted_signal != 0) _exit(128 + noted_signal);
        std::signal(signal, SIG_DFL);  // someone else's alarm
        std::raise(signal);
    });
    grace_seconds = 2;
}

void throw_if_interrupted() {
    if (noted_signal != 0) throw Interrupted(noted_signal);
}

}  // namespace lockstep::detail
