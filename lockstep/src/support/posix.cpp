#include "lockstep/src/support/posix.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>

namespace lockstep::detail {

void Descriptor::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

void throw_errno(const std::string& what) {
    throw std::system_error(errno, std::generic_category(), what);
}

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void set_non_blocking(const Descriptor& descriptor) {
    fcntl(descriptor.get(), F_SETFL, fcntl(descriptor.get(), F_GETFL) | O_NONBLOCK);
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

std::string signal_text(int signal) {
    return fmt::format("signal {} ({})", signal, strsignal(signal));
}

std::uint64_t resident_bytes(pid_t process) {
    std::ifstream pages(fmt::format("/proc/{}/statm", process));
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    pages >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::size_t available_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return static_cast<std::size_t>(sysconf(_SC_NPROCESSORS_ONLN));
    }
    return static_cast<std::size_t>(CPU_COUNT(&cores));
}

}  // namespace lockstep::detail
