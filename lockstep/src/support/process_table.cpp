#include "lockstep/src/support/process_table.hpp"

#include <lockstep/detail/hash.hpp>

#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>
#include <link.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>

namespace lockstep::detail {
namespace {

// Processes come and go while we look, so errors only shorten the list.
std::vector<ProcessFacts> facts_in(const std::string& folder) {
    std::vector<ProcessFacts> all;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (const auto number = number_from<pid_t>(entry->path().filename().native()))
            all.push_back(facts_of(*number));
    }
    return all;
}

bool wants_cpu(const ProcessFacts& process) {
    return process.state == 'R' ||
           (process.threads > 1 &&
            std::ranges::count(facts_in(fmt::format("/proc/{}/task", process.id)), 'R',
                               &ProcessFacts::state) > 0);
}

// In cores, or 0 without one. Version 2 of cgroups has one file for it, and version 1 has two.
double quota_of(const Path& group) {
    double quota = 0;
    double period = 1;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    return std::max(quota, 0.0) / period;
}

}  // namespace

ProcessFacts facts_of(pid_t process) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), line, '\0');
    // The name before it may hold anything.
    std::istringstream rest(line.substr(line.rfind(')') + 1));
    char state = 0;
    rest >> state;
    std::array<std::int64_t, 25> field{};  // numbered as in proc(5)
    for (std::size_t i = 4; i < field.size(); ++i) rest >> field[i];
    if (!rest) return {};
    const auto ticks = static_cast<double>(field[14] + field[15] + field[16] + field[17]);
    return {process,
            static_cast<pid_t>(field[4]),
            static_cast<pid_t>(field[6]),
            state,
            field[20],
            static_cast<std::uint64_t>(field[24] * sysconf(_SC_PAGESIZE)),
            Seconds(ticks / static_cast<double>(sysconf(_SC_CLK_TCK)))};
}

std::vector<ProcessFacts> all_processes() { return facts_in("/proc"); }

bool awaits_input(pid_t process) {
    std::error_code gone;
    for (const auto& task :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process), gone)) {
        std::string waiting_in;
        std::getline(std::ifstream(task.path() / "syscall"), waiting_in);
        if (waiting_in.starts_with(fmt::format("{} 0x0 ", SYS_read))) return true;
    }
    return false;
}

void Stopwatch::sample(std::span<const ProcessFacts> processes) {
    // Nor does the time count for which we ourselves did not run: Ctrl-Z, a sleeping laptop.
    constexpr Seconds longest_gap{0.25};
    const auto last = std::exchange(sampled_, Clock::now());
    const Seconds gap = std::min<Seconds>(sampled_ - last, longest_gap);
    Seconds computed{};
    for (const ProcessFacts& process : processes) computed += process.computed;
    const Seconds before = std::exchange(computed_before_, computed).value_or(computed - gap);
    computed_ += std::max(computed - before, Seconds(0));
    elapsed_ += gap;
    const auto is_stopped = [](const ProcessFacts& it) {
        return it.state == 'T' || it.state == 't';
    };
    if (std::ranges::any_of(processes, wants_cpu)) {
        runnable_ += gap;
    } else if (std::ranges::none_of(processes, is_stopped)) {
        asleep_ += gap;
    }
}

std::size_t available_cores(const Path& root) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN));
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {  // "4:cpu,cpuacct:/job", or "0::/job"
        const std::size_t first = line.find(':') + 1;
        const std::size_t second = line.find(':', first);
        Path group = root / "sys/fs/cgroup" / line.substr(first, second - first);
        for (const Path& name : Path(line.substr(second + 1))) {
            group /= name.relative_path();
            if (const double quota = quota_of(group); quota > 0) cores = std::min(cores, quota);
        }
    }
    return static_cast<std::size_t>(std::ceil(cores));
}

std::uint64_t this_build() {
    std::uint64_t hash = 0;
    const auto add = [](dl_phdr_info* module, std::size_t /*size*/, void* sum) {
        std::ifstream file(*module->dlpi_name == '\0' ? "/proc/self/exe" : module->dlpi_name,
                           std::ios::binary);
        auto& all = *static_cast<std::uint64_t*>(sum);
        for (std::string part(1 << 16, '\0');
             file.read(part.data(), std::ssize(part)).gcount() > 0;)
            all = hash_text(all, {part.data(), static_cast<std::size_t>(file.gcount())});
        return 0;
    };
    dl_iterate_phdr(add, &hash);
    return hash;
}

bool is_being_debugged() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "TracerPid:") {
    }
    status >> word;
    std::getline(std::ifstream(fmt::format("/proc/{}/comm", word)), word);
    return word.find("gdb") != std::string::npos || word.find("lldb") != std::string::npos;
}

}  // namespace lockstep::detail
