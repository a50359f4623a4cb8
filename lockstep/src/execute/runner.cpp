#include "lockstep/src/execute/runner.hpp"

#include "lockstep/src/support/interrupt.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <vector>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds census_interval{40};

fs::path make_scratch_folder() {
    const char* const chosen = std::getenv("TMPDIR");
    const fs::path parent = fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
    std::string name = parent / "lockstep-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw_errno(fmt::format("cannot make a scratch folder in {}", parent.string()));
    }
    return name;
}

}  // namespace

Runner::Runner() : scratch_(make_scratch_folder()) {
    // Orphans become our children, so even one that has left its process group can be found.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Runner::~Runner() {
    runs_.clear();
    // Each pass orphans the next generation.
    constexpr int most_generations = 100;
    for (int pass = 0; pass < most_generations; ++pass) {
        if (!kill_strays(all_processes())) break;
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
}

std::string Runner::within_run_folder(const std::string& path) const {
    const std::size_t folder = path.find((scratch_.filename() / "run-").string());
    if (folder == std::string::npos) return path;
    return path.substr(path.find('/', path.find('/', folder) + 1) + 1);
}

Runner::Ticket Runner::start(const RunRequest& request) {
    const Ticket ticket = next_ticket_++;
    runs_.try_emplace(ticket, request, scratch_ / fmt::format("run-{}", ticket));
    return ticket;
}

Runner::Finished Runner::wait() {
    for (;;) {
        wait_for_news();
        throw_if_interrupted();
        for (auto& [ticket, run] : runs_) {
            if (auto result = run.advance()) {
                Finished finished{ticket, std::move(*result)};
                runs_.erase(finished.ticket);
                return finished;
            }
        }
    }
}

RunResult Runner::run_alone(const RunRequest& request) {
    runs_.clear();
    start(request);
    return wait().result;
}

void Runner::wait_for_news() {
    std::vector<pollfd> watched;
    auto patience = census_interval;
    for (const auto& [ticket, run] : runs_) {
        const auto descriptors = run.descriptors();
        watched.insert(watched.end(), descriptors.begin(), descriptors.end());
        if (!run.signals_exit()) patience = std::chrono::milliseconds{1};
    }
    poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
    if (Clock::now() - last_census_ >= census_interval) take_census();
}

void Runner::take_census() {
    // Reading /proc takes longer than a quick run, so only slow runs are worth it.
    const auto is_slow = [](const auto& entry) { return entry.second.age() >= census_interval; };
    if (std::ranges::none_of(runs_, is_slow) && Clock::now() - last_census_ < 5 * census_interval) {
        return;
    }
    const std::vector<ProcessFacts> processes = all_processes();
    for (auto& [ticket, run] : runs_) run.enforce_limits(processes);
    kill_strays(processes);
    last_census_ = Clock::now();
}

// A stray is an orphan of a run that has ended. Our own workers share our session.
bool Runner::kill_strays(std::span<const ProcessFacts> processes) const {
    const pid_t self = getpid();
    const pid_t own_session = getsid(0);
    bool found = false;
    for (const ProcessFacts& process : processes) {
        const auto owns = [&](const auto& run) { return run.second.session() == process.session; };
        if (process.parent != self || process.session == own_session) continue;
        if (std::ranges::any_of(runs_, owns) || kill(process.id, SIGKILL) != 0) continue;
        waitpid(process.id, nullptr, 0);
        found = true;
    }
    return found;
}

}  // namespace lockstep::detail
