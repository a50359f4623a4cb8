#pragma once

#include <exception>
#include <functional>

namespace lockstep::detail {

// Unwinds to the command line, which exits with 128 + signal.
class Interrupted : public std::exception {
public:
    explicit Interrupted(int number) : signal(number) {}
    const char* what() const noexcept override { return "interrupted"; }

    int signal;
};

// From now on SIGINT, SIGTERM and SIGHUP are only noted, so that a command can save and clean up.
// Under nohup, SIGHUP stays ignored.
void defer_interrupts();
void stop_deferring_interrupts();

// For a worker. Schedulers signal every process, and its supervisor saves before it ends it. Those
// that it or its children send act as they would have.
void ignore_interrupts_from_outside();

// For a command whose files are whole at every moment: two seconds after an interrupt it exits,
// even from inside a user's preparation.
void exit_if_slow_to_stop();

void throw_if_interrupted();

// For last work on the way out.
void despite_interrupt(const std::function<void()>& work);

}  // namespace lockstep::detail
