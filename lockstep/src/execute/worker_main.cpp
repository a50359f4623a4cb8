#include "lockstep/src/execute/worker.hpp"

#include <lockstep/detail/framework.hpp>

#include "lockstep/src/execute/executor.hpp"
#include "lockstep/src/execute/memory_checks.hpp"
#include "lockstep/src/execute/wire.hpp"
#include "lockstep/src/support/interrupt.hpp"
#include "lockstep/src/support/posix.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <iostream>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __gcov_exit();
extern "C" [[gnu::weak]] void __gcov_dump();
extern "C" [[gnu::weak]] void __llvm_profile_write_file();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace lockstep::detail {
namespace {

pid_t supervisor = 0;

// A test framework may collect what these streams get, in memory that nobody would read.
const std::array own_buffers = {std::pair(&std::cout, std::cout.rdbuf()),
                                std::pair(&std::cerr, std::cerr.rdbuf()),
                                std::pair(&std::clog, std::clog.rdbuf())};

void (*coverage_writer())() {
    for (const auto write : {__gcov_dump, __gcov_exit, __llvm_profile_write_file}) {
        if (write != nullptr) return write;
    }
    return nullptr;
}

// The whole group goes, with any process that an engine has started.
void end_if_orphaned(int /*signal*/) {
    if (getppid() != supervisor) kill(0, SIGKILL);
}

// As they are before any test framework sets its own: the defaults, or a sanitizer's.
struct CrashHandlers {
    static constexpr std::array signals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    std::array<struct sigaction, signals.size()> actions{};
    stack_t stack{};

    CrashHandlers() {
        for (std::size_t i = 0; i < signals.size(); ++i)
            sigaction(signals[i], nullptr, &actions[i]);
        sigaltstack(nullptr, &stack);
    }

    void restore() const {
        for (std::size_t i = 0; i < signals.size(); ++i)
            sigaction(signals[i], &actions[i], nullptr);
        sigaltstack(&stack, nullptr);
    }
};
const CrashHandlers first_handlers;

}  // namespace

void send_message(int channel, std::string_view bytes) {
    mark_as_set(bytes);  // its padding too
    send_all(channel, pack(std::uint64_t{bytes.size()}) += bytes);
}

bool counts_line_coverage() { return coverage_writer() != nullptr; }

std::optional<std::string> receive_message(int channel) {
    std::uint64_t length = 0;
    if (!receive_all(channel, &length, sizeof length)) return std::nullopt;
    std::string bytes(length, '\0');
    return receive_all(channel, bytes.data(), length) ? std::optional(std::move(bytes))
                                                      : std::nullopt;
}

bool is_serving = false;

void take_back_signals() {
    if (!is_serving) return;
    first_handlers.restore();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
    ignore_interrupts_from_outside();
    for (const auto& [stream, buffer] : own_buffers) stream->rdbuf(buffer);
}

void serve(const Job& job, const Subject& subject, int channel) {
    is_serving = true;
    ignore_interrupts_from_outside();
    // It is not in the foreground, so reading a terminal would stop it.
    dup2(Descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)).get(), STDIN_FILENO);
    const pid_t self = getpid();
    subject.host([&] {
        begin_audits();
        while (const auto request = receive_message(channel)) {
            Reply reply = run_here(job, *request);
            if (getpid() != self) _exit(0);  // an engine forked, and its child came back
            std::cout.flush();
            std::fflush(stdout);
            send_message(channel, pack(std::move(reply)));
        }
    });
    if (const auto write = coverage_writer()) write();
    _exit(0);
}

void worker_main(const Job& job, const Executor& executor, const ProcessFacts& parent, int channel,
                 int output) {
    supervisor = parent.id;
    // This signal reaches even a worker that has been stopped.
    std::signal(SIGCONT, end_if_orphaned);
    prctl(PR_SET_PDEATHSIG, SIGCONT);
    end_if_orphaned(0);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);

    const Job prepared_job = [&](std::string_view request) {
        if (beacon->most_resident == 0) {
            if (executor.prepare) executor.prepare();
            const auto own = executor.prepare ? facts_of(getpid()).resident_bytes : 0;
            beacon->most_resident = std::max(own, parent.resident_bytes) + executor.limits.memory +
                                    sanitizer_overhead();
            if (executor.prepare) expect_threads();
        }
        begin_item(beacon->item);
        std::string bytes = job(request);
        audit();
        return bytes;
    };
    serve(prepared_job, *executor.subject, channel);
}

}  // namespace lockstep::detail
