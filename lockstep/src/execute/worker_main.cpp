#include "lockstep/src/execute/worker_main.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_init();

namespace lockstep::detail {
namespace {

bool send_all(int channel, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(channel, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
}

bool receive_all(int channel, void* buffer, std::size_t size) {
    for (auto* next = static_cast<char*>(buffer); size > 0;) {
        const ssize_t got = recv(channel, next, size, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got < 0) continue;
        next += got;
        size -= static_cast<std::size_t>(got);
    }
    return true;
}

// The supervisor samples resident memory; this stops an allocation that would slip between samples.
// ASan reserves terabytes, so it cannot run under such a limit.
void limit_allocation(std::uint64_t bytes) {
    if (has_address_sanitizer()) return;
    std::ifstream pages("/proc/self/statm");
    std::uint64_t data = 0;
    for (int field = 0; field < 6; ++field) pages >> data;
    rlimit limit{};
    if (!pages || getrlimit(RLIMIT_DATA, &limit) != 0) return;
    const auto in_use = data * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, in_use + bytes);
    setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

bool send_message(int channel, std::string_view bytes, bool is_error) {
    const MessageHeader header{bytes.size(), is_error ? 1U : 0U};
    return send_all(channel,
                    std::string(reinterpret_cast<const char*>(&header), sizeof header) += bytes);
}

bool has_address_sanitizer() { return __asan_init != nullptr; }

void worker_main(const Job& job, const Limits& limits, Beacon& beacon, pid_t parent, int channel,
                 int output) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(0);  // it died before the line above
    // Terminals and schedulers signal the whole group. The parent saves, then ends its workers.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    limit_allocation(limits.memory);

    for (MessageHeader header{}; receive_all(channel, &header, sizeof header);) {
        try {
            std::string request(header.length, '\0');
            if (!receive_all(channel, request.data(), request.size())) break;
            send_message(channel, job(request, beacon));
        } catch (...) {
            const Failure failure = failure_from_exception(Beacon::framework);
            const char* const remedy =
                failure.property == property::memory ? "; raise --memory" : "";
            send_message(channel, failure.message + remedy, true);
        }
    }
    _exit(0);
}

}  // namespace lockstep::detail
