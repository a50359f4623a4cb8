#include "lockstep/src/check/saved_failures.hpp"

#include "lockstep/src/support/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace lockstep::detail {

namespace fs = std::filesystem;

SavedFailures::SavedFailures(const Executor& executor, const Path& root)
    : executor_(executor), folder_(root / executor.info().name) {
    std::error_code error;
    if (fs::exists(root, error) && !fs::is_directory(root, error)) {
        throw InputError(fmt::format("{} is not a folder; choose another --dir", path_text(root)));
    }
}

std::vector<Input> SavedFailures::load() const {
    std::vector<std::pair<fs::file_time_type, Path>> files;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder_, error)) {
        if (entry.path().extension() != ".in" || !entry.is_regular_file(error)) continue;
        files.emplace_back(entry.last_write_time(error), entry.path());
    }
    std::ranges::sort(files, std::greater<>());
    std::vector<Input> inputs;
    for (const auto& [written, path] : files) {
        try {
            inputs.push_back(load_case(executor_, path));
        } catch (const InputError& refusal) {
            print_note(fmt::format("skipping a saved failure: {}", refusal.what()));
        }
    }
    return inputs;
}

std::optional<Path> SavedFailures::save(const Finding& finding) {
    const auto answer_beside = [](Path input) { return input.replace_extension(".out"); };
    Path path = folder_ / fmt::format("{:012x}.in", hash_text(0, finding.input.text) >> 16);
    try {
        const bool is_ours = provisional_ == path || !fs::exists(path);
        make_folder(folder_);
        write_durably(answer_beside(path), finding.expected.note);
        write_durably(path, finding.input.text);
        if (provisional_ && provisional_ != path) {
            fs::remove(*provisional_);
            fs::remove(answer_beside(*provisional_));
        }
        provisional_ = is_ours ? std::optional(path) : std::nullopt;
        return path;
    } catch (const std::system_error& error) {
        print_note(fmt::format("the failure is not saved: {}", error.what()));
        return std::nullopt;
    }
}

}  // namespace lockstep::detail
