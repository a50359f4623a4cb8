#include "lockstep/src/execute/program_run.hpp"

#include "lockstep/src/support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <utility>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kept_output = 8 << 20;  // at each end
constexpr std::size_t kept_errors = 32 << 10;

// However busy the machine, a run gets at most this many times its limit.
constexpr int most_stretch = 10;

}  // namespace

ActiveRun::ActiveRun(const RunRequest& request, fs::path place)
    : folder_(std::move(place)), input_file_(folder_.string() + ".in"), limits_(request.limits) {
    fs::create_directory(folder_);
    write_file(input_file_, request.input);
    if (!request.input_name.empty()) {
        const fs::path& copy = supplied_files_.emplace_back(folder_ / request.input_name);
        fs::create_directories(copy.parent_path());
        write_file(copy, request.input);
    }
    if (!request.script.empty()) {
        fs::copy_file(request.script,
                      supplied_files_.emplace_back(folder_ / request.script.filename()),
                      fs::copy_options::overwrite_existing);
    }
    for (const fs::path& target : request.links) {
        std::error_code name_taken;
        fs::create_symlink(target, folder_ / target.filename(), name_taken);
    }
    start(request);
}

ActiveRun::~ActiveRun() {
    if (leader_ != 0) kill_and_reap();
    std::error_code ignored;
    fs::remove(input_file_, ignored);
    if (!fs::remove(folder_, ignored)) fs::remove_all(folder_, ignored);
}

void ActiveRun::start(const RunRequest& request) {
    const Descriptor input(open(input_file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (input.get() < 0) throw_errno(fmt::format("cannot read {}", input_file_.string()));
    const Descriptor output = output_.open(kept_output);
    const Descriptor errors = errors_.open(kept_errors);
    started_ = Clock::now();
    leader_ = launch(request.invocation, request.folder.empty() ? folder_ : request.folder,
                     {input.get(), output.get(), errors.get()});
    exit_notice_ = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, leader_, 0)));
}

std::array<pollfd, 3> ActiveRun::descriptors() const {
    return {{{output_.descriptor(), POLLIN, 0},
             {errors_.descriptor(), POLLIN, 0},
             {exit_notice_.get(), POLLIN, 0}}};
}

std::optional<RunResult> ActiveRun::advance() {
    // Asked before reading, so that nothing written before the exit is missed. The end of the
    // streams would be the wrong sign: a grandchild can hold them open for ever.
    const bool exited = has_exited();
    output_.read_available();
    errors_.read_available();
    if (output_.total_bytes() > limits_.output) stopped_for_ = Ending::flooded;
    if (!exited && !stopped_for_) return std::nullopt;

    const Seconds elapsed = age();
    const int status = kill_and_reap();
    const bool signalled = WIFSIGNALED(status);
    return RunResult{stopped_for_.value_or(signalled ? Ending::signalled : Ending::exited),
                     signalled ? WTERMSIG(status) : WEXITSTATUS(status),
                     output_.text(),
                     errors_.text(),
                     elapsed,
                     output_.total_bytes() == 0 ? file_written() : ""};
}

void ActiveRun::enforce_limits(std::span<const ProcessFacts> processes) {
    if (has_exited()) return;
    const Seconds elapsed = age();
    std::uint64_t resident = 0;
    Seconds computed{};
    Seconds waited{};
    for (const ProcessFacts& process : processes) {
        if (process.session != leader_) continue;
        resident += process.resident_bytes;
        computed += process.computed;
        if (elapsed > limits_.time) waited += time_without_cpu(process.id);
    }
    if (resident > limits_.memory) {
        stopped_for_ = Ending::out_of_memory;
    } else if (elapsed > limits_.time &&
               (computed > limits_.time || elapsed - waited > limits_.time ||
                elapsed > most_stretch * limits_.time)) {
        stopped_for_ = Ending::out_of_time;
    }
}

// Leaves the leader unreaped, so that its number still names only this group when we kill it.
bool ActiveRun::has_exited() const {
    siginfo_t news{};
    return waitid(P_PID, static_cast<id_t>(leader_), &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid != 0;
}

int ActiveRun::kill_and_reap() noexcept {
    const pid_t group = std::exchange(leader_, 0);
    kill(-group, SIGKILL);
    int leader_status = 0;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-group, &status, 0)) > 0 || errno == EINTR;) {
        if (ended == group) leader_status = status;
    }
    return leader_status;
}

std::string ActiveRun::file_written() const {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder_, error)) {
        const auto is_it = [&](const fs::path& ours) {
            return ours.lexically_normal() == entry.path().lexically_normal();
        };
        if (std::ranges::none_of(supplied_files_, is_it) &&
            fs::is_regular_file(entry.symlink_status(error))) {
            return entry.path().filename();
        }
    }
    return {};
}

}  // namespace lockstep::detail
