#include "lockstep/src/check/programs/program_run.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

constexpr rlim_t stack_bytes = rlim_t{256} << 20;
constexpr rlim_t file_bytes = rlim_t{1} << 30;

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> list(words.size() + 1);
    std::ranges::transform(words, list.begin(),
                           [](auto& it) { return const_cast<char*>(it.c_str()); });
    return list;
}

std::vector<char*> environment_list(const Invocation& invocation) {
    std::vector<char*> list = pointers_to(invocation.environment);
    for (char** ours = environ; *ours != nullptr; ++ours) {
        const std::string_view name(*ours, std::strcspn(*ours, "=") + 1);
        const auto replaces = [&](const std::string& given) { return given.starts_with(name); };
        if (std::ranges::none_of(invocation.environment, replaces))
            list.insert(list.begin(), *ours);
    }
    return list;
}

void set_soft_limit(decltype(RLIMIT_STACK) resource, rlim_t wanted) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(wanted, limit.rlim_max);
    setrlimit(resource, &limit);
}

struct Launch {
    char* const* arguments;
    char* const* environment;
    const char* folder;
    Streams streams;
    volatile int error = 0;  // written by the child, which shares our memory until it executes
};

// Only system calls are allowed here.
[[noreturn]] void become(Launch& child) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int it : {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ}) std::signal(it, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    set_soft_limit(RLIMIT_STACK, stack_bytes);
    set_soft_limit(RLIMIT_FSIZE, file_bytes);
    set_soft_limit(RLIMIT_CORE, 0);
    if (dup2(child.streams.input, STDIN_FILENO) >= 0 &&
        dup2(child.streams.output, STDOUT_FILENO) >= 0 &&
        dup2(child.streams.errors, STDERR_FILENO) >= 0 && chdir(child.folder) == 0) {
        execve(child.arguments[0], child.arguments, child.environment);
    }
    child.error = errno;
    _exit(EXIT_FAILURE);
}

// posix_spawn cannot set limits, and fork would copy our page tables for each run.
pid_t start(Launch& child) {
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork,bugprone-unsafe-functions)
    const pid_t id = vfork();
    if (id == 0) become(child);  // NOLINT(clang-analyzer-unix.Vfork)
    return id;
}

bool is_executable(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) {
        return is_executable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    }
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (is_executable(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
    }
    return std::nullopt;
}

pid_t launch(const Invocation& invocation, const fs::path& folder, Streams streams) {
    const std::vector<char*> arguments = pointers_to(invocation.arguments);
    const std::vector<char*> environment = environment_list(invocation);
    Launch child{arguments.data(), environment.data(), folder.c_str(), streams};
    const pid_t id = start(child);
    if (id < 0) throw_errno("cannot start a process");
    if (child.error == 0) return id;

    waitpid(id, nullptr, 0);
    const char* advice = "";
    if (child.error == ENOEXEC) advice = " (a script needs a #! line)";
    if (child.error == ENOENT) advice = " (is the interpreter on its #! line installed?)";
    if (child.error == EACCES) advice = " (if TMPDIR forbids programs, name another folder in it)";
    throw InputError(fmt::format("cannot run {}: {}{}", printable(invocation.arguments[0]),
                                 std::strerror(child.error), advice));
}

}  // namespace lockstep::detail
