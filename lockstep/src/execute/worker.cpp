#include "lockstep/src/execute/worker.hpp"

#include "lockstep/src/execute/worker_main.hpp"
#include "lockstep/src/support/text.hpp"
#include "lockstep/src/support/unicode.hpp"
#include "lockstep/src/support/units.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>

namespace lockstep::detail {
namespace {

constexpr std::size_t kept_prints = 16'384;
constexpr Seconds watch_period{0.01};
// Time during which the supervisor itself did not run (Ctrl-Z, a sleeping laptop) is not a hang.
constexpr Seconds longest_gap{0.25};
// Generators and invariants are not under test: their limit only keeps a campaign from wedging.
constexpr Seconds framework_timeout{60};
constexpr std::array own_faults = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
// ASan holds on to freed memory.
constexpr std::uint64_t sanitizer_overhead = std::uint64_t{768} << 20;

// The lines that best explain a death: a sanitizer's report from its start, or else the last ones.
std::string last_words(std::string_view printed) {
    constexpr std::size_t most_lines = 12;
    std::size_t start = std::min(printed.rfind("ERROR: "), printed.rfind("runtime error: "));
    std::size_t lines_back = 1;
    if (start == std::string_view::npos) {
        start = printed.size();
        lines_back = most_lines;
    }
    for (; start > 0; --start) {
        if (printed[start - 1] == '\n' && --lines_back == 0) break;
    }
    return head(printable(printed.substr(start)), most_lines);
}

Beacon* shared_beacon() {
    void* const memory =
        mmap(nullptr, sizeof(Beacon), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw_errno("cannot share memory with a worker");
    return new (memory) Beacon;
}

}  // namespace

void Worker::Unmap::operator()(Beacon* beacon) const { munmap(beacon, sizeof *beacon); }

Worker::Worker(const Job& job, const Limits& limits)
    : limits_(limits), beacon_(shared_beacon()), memory_at_start_(resident_bytes(getpid())) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_errno("cannot make a channel to a worker");
    }
    channel_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    Pipe output = make_pipe();
    const pid_t parent = getpid();
    std::fflush(nullptr);
    process_ = fork();
    if (process_ < 0) throw_errno("cannot start a worker");
    if (process_ == 0) {
        worker_main(job, limits, *beacon_, parent, far_end.get(), output.write.get());
    }
    output_ = std::move(output.read);
    set_non_blocking(output_);
}

Worker::~Worker() { stop(); }

void Worker::send(std::string_view request) {
    busy_ = true;
    printed_.clear();
    stalled_ = Seconds(0);
    watched_ = Clock::now();
    send_message(channel_.get(), request);  // if the worker has gone, collect() finds out
}

std::optional<Outcome> Worker::collect() {
    read_output();
    std::array<char, 65'536> buffer;
    ssize_t got = 0;
    while ((got = recv(channel_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT)) > 0) {
        received_.append(buffer.data(), static_cast<std::size_t>(got));
    }
    const bool closed = got == 0 || (errno != EAGAIN && errno != EINTR);
    if (auto outcome = take_reply()) return outcome;
    if (!closed) return enforce_limits();
    const int status = stop();
    read_output();
    return exited(status);
}

std::optional<Outcome> Worker::take_reply() {
    MessageHeader header{};
    if (received_.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, received_.data(), sizeof header);
    if (received_.size() - sizeof header < header.length) return std::nullopt;
    Outcome outcome{received_.substr(sizeof header), std::nullopt};
    received_.clear();
    busy_ = false;
    if (header.is_error != 0) {
        throw std::runtime_error("a generator, shrinker or check " + outcome.reply);
    }
    return outcome;
}

std::optional<Outcome> Worker::enforce_limits() {
    const auto now = Clock::now();
    if (now - watched_ < watch_period) return std::nullopt;
    const std::uint64_t ticks = beacon_->ticks;
    stalled_ = ticks == ticks_seen_ ? stalled_ + std::min<Seconds>(now - watched_, longest_gap)
                                    : Seconds(0);
    ticks_seen_ = ticks;
    watched_ = now;

    const Seconds timeout = beacon_->actor == Beacon::framework
                                ? std::max(limits_.timeout, framework_timeout)
                                : limits_.timeout;
    if (stalled_ >= timeout) {
        stop();
        return died(property::hang, "did not finish within " + duration_text(timeout));
    }
    const std::uint64_t allowed =
        memory_at_start_ + limits_.memory + (has_address_sanitizer() ? sanitizer_overhead : 0);
    if (resident_bytes(process_) > allowed) {
        stop();
        return died(property::memory, fmt::format("used over {} MiB", limits_.memory >> 20));
    }
    return std::nullopt;
}

Outcome Worker::died(const char* property, const std::string& message) const {
    const std::string words = last_words(printed_);
    Failure failure{beacon_->actor, property, words.empty() ? message : message + ":\n" + words};
    return {"", Death{beacon_->item, std::move(failure)}};
}

Outcome Worker::exited(int status) const {
    if (!WIFSIGNALED(status)) {
        return died(property::crash, fmt::format("exited with status {}", WEXITSTATUS(status)));
    }
    Outcome outcome = died(property::crash, "crashed with " + signal_text(WTERMSIG(status)));
    outcome.death->killed_from_outside = std::ranges::count(own_faults, WTERMSIG(status)) == 0;
    return outcome;
}

void Worker::read_output() {
    std::array<char, kept_prints> buffer;
    // Bounded, so that an engine that prints without end still meets its timeout.
    for (int reads = 0; reads < 8 && output_; ++reads) {
        const ssize_t got = read(output_.get(), buffer.data(), buffer.size());
        if (got == 0) output_.close();
        if (got <= 0) break;
        printed_.append(buffer.data(), static_cast<std::size_t>(got));
    }
    if (printed_.size() > kept_prints) printed_.erase(0, printed_.size() - kept_prints);
}

// A process that is already exiting keeps its own status.
int Worker::stop() {
    int status = 0;
    if (process_ <= 0) return status;
    kill(process_, SIGKILL);
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status;
}

}  // namespace lockstep::detail
