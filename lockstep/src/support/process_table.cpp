#include "lockstep/src/support/process_table.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace lockstep::detail {
namespace {

// Processes come and go while we look, so errors only shorten the list.
std::vector<pid_t> numbered_entries(const std::string& folder) {
    std::vector<pid_t> numbers;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        pid_t number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (number > 0) numbers.push_back(number);
    }
    return numbers;
}

std::optional<ProcessFacts> facts_of(pid_t id) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), line, '\0');
    const std::size_t name_end = line.rfind(") ");  // the name itself may hold anything
    if (name_end == std::string::npos) return std::nullopt;

    std::istringstream rest(line.substr(name_end + 2));
    char state = 0;
    rest >> state;
    std::array<std::int64_t, 25> field{};  // numbered as in proc(5)
    for (std::size_t i = 4; i < field.size(); ++i) rest >> field[i];
    if (!rest) return std::nullopt;

    const auto ticks = static_cast<double>(field[14] + field[15] + field[16] + field[17]);
    return ProcessFacts{
        id, static_cast<pid_t>(field[4]), static_cast<pid_t>(field[6]),
        static_cast<std::uint64_t>(field[24] * sysconf(_SC_PAGESIZE)),
        std::chrono::duration<double>(ticks / static_cast<double>(sysconf(_SC_CLK_TCK)))};
}

}  // namespace

std::vector<ProcessFacts> all_processes() {
    std::vector<ProcessFacts> processes;
    for (const pid_t id : numbered_entries("/proc")) {
        if (const auto facts = facts_of(id)) processes.push_back(*facts);
    }
    return processes;
}

std::chrono::duration<double> time_without_cpu(pid_t process) {
    std::int64_t longest = 0;
    for (const pid_t thread : numbered_entries(fmt::format("/proc/{}/task", process))) {
        std::int64_t running = 0;
        std::int64_t waiting = 0;
        std::ifstream(fmt::format("/proc/{}/task/{}/schedstat", process, thread)) >> running >>
            waiting;
        longest = std::max(longest, waiting);
    }
    return std::chrono::nanoseconds(longest);
}

}  // namespace lockstep::detail
