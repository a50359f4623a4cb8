#include "lockstep/src/support/interrupt.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>

namespace lockstep::detail {
namespace {

constexpr std::array interrupts = {SIGINT, SIGTERM, SIGHUP};
using Actions = std::array<struct sigaction, interrupts.size()>;

volatile std::sig_atomic_t noted_signal = 0;
volatile std::sig_atomic_t grace_seconds = 0;
bool is_held = false;
std::optional<Actions> before_deferring;
Actions programs_own;
pid_t worker = 0;

void note(int signal) {
    if (noted_signal == 0) alarm(static_cast<unsigned>(grace_seconds));
    noted_signal = signal;
}

// A child that has not yet executed has this handler too.
void take_if_own(int signal, siginfo_t* sent, void* /*context*/) {
    if (getpid() == worker && (sent->si_pid == 0 || getpgid(sent->si_pid) != getpgrp())) return;
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        if (interrupts[i] == signal) sigaction(signal, &programs_own[i], nullptr);
    }
    std::raise(signal);
}

Actions handle_with(const struct sigaction& action) {
    Actions before{};
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        sigaction(interrupts[i], nullptr, &before[i]);
        if (interrupts[i] != SIGHUP || before[i].sa_handler != SIG_IGN)
            sigaction(interrupts[i], &action, nullptr);
    }
    return before;
}

}  // namespace

void defer_interrupts() {
    struct sigaction action{};
    action.sa_handler = note;
    action.sa_flags = SA_RESTART;  // poll() returns early all the same
    if (!before_deferring) before_deferring = handle_with(action);
}

void stop_deferring_interrupts() {
    for (std::size_t i = 0; before_deferring && i < interrupts.size(); ++i)
        sigaction(interrupts[i], &(*before_deferring)[i], nullptr);
    before_deferring.reset();
    noted_signal = 0;
}

void ignore_interrupts_from_outside() {
    stop_deferring_interrupts();
    worker = getpid();
    struct sigaction action{};
    action.sa_sigaction = take_if_own;
    action.sa_flags = SA_RESTART | SA_SIGINFO;
    const Actions before = handle_with(action);
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i].sa_sigaction != take_if_own) programs_own[i] = before[i];
    }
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
    if (noted_signal != 0 && !is_held) throw Interrupted(noted_signal);
}

void despite_interrupt(const std::function<void()>& work) {
    is_held = true;
    work();
    is_held = false;
}

}  // namespace lockstep::detail
