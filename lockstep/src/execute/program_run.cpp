#include "lockstep/src/execute/program_run.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kept_output = 8 << 20;  // at each end
constexpr std::size_t kept_errors = 32 << 10;

// However busy the machine, a run gets at most this many times its limit.
constexpr int most_stretch = 10;

// Reading /proc takes longer than a quick run, so slow runs share one reading.
constexpr std::chrono::milliseconds reading_period{40};

const std::vector<ProcessFacts>& recent_processes() {
    static std::vector<ProcessFacts> processes;
    static Clock::time_point read;
    if (Clock::now() - read >= reading_period) {
        processes = all_processes();
        read = Clock::now();
    }
    return processes;
}

}  // namespace

ProgramRun::ProgramRun(const RunRequest& request, fs::path place)
    : folder_(std::move(place)),
      input_file_(folder_.string() + ".in"),
      limits_(request.limits),
      most_output_(request.most_output) {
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

ProgramRun::~ProgramRun() {
    if (leader() != 0) stop(Ending::exited);
    std::error_code ignored;
    fs::remove(input_file_, ignored);
    if (!fs::remove(folder_, ignored)) fs::remove_all(folder_, ignored);
}

void ProgramRun::start(const RunRequest& request) {
    const Descriptor input(open(input_file_.c_str(), O_RDONLY | O_CLOEXEC));
    if (input.get() < 0) throw_errno(fmt::format("cannot read {}", input_file_.string()));
    const Descriptor its_output = output.open(kept_output);
    const Descriptor its_errors = errors.open(kept_errors);
    adopt(launch(request.invocation, request.folder.empty() ? folder_ : request.folder,
                 {input.get(), its_output.get(), its_errors.get()}));
}

void ProgramRun::attend() {
    if (output.total_bytes() > most_output_) {
        stop(Ending::flooded);
    } else if (Clock::now() - sampled_ >= reading_period) {
        std::vector<ProcessFacts> own;
        std::ranges::copy_if(recent_processes(), std::back_inserter(own),
                             [&](const ProcessFacts& it) { return it.session == leader(); });
        sampled_ = Clock::now();
        enforce(limits_, own, most_stretch * limits_.timeout);
    }
}

std::optional<RunResult> ProgramRun::result() const {
    auto result = ended;
    if (result && output.total_bytes() == 0) result->file_written = file_written();
    return result;
}

RunResult ProgramRun::wait() const {
    while (!ended) wait_for_news();
    return *result();
}

std::string ProgramRun::file_written() const {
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
