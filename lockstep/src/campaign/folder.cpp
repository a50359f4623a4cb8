#include "lockstep/src/campaign/folder.hpp"

#include "lockstep/src/campaign/sealed_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>

namespace lockstep::detail {
namespace {

namespace fs = std::filesystem;

Path state_path(const Path& folder) { return folder / "state.json"; }
Path lock_path(const Path& folder) { return folder / "lock"; }
Path findings_path(const Path& folder) { return folder / "findings"; }
Path corpora_path(const Path& folder) { return folder / "corpus"; }

// A POSIX record lock: it works over NFS, workers do not inherit it, and the kernel drops it when
// its owner dies. The owner also loses it on closing any descriptor of the file.
struct flock whole_file_lock() {
    struct flock lock{};
    lock.l_type = F_WRLCK;
    lock.l_whence = SEEK_SET;
    return lock;
}

std::vector<Path> paths_in(const Path& folder, bool (*is_wanted)(const Path&)) {
    std::vector<Path> paths;
    if (!fs::is_directory(folder)) return paths;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (is_wanted(entry.path())) paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

// Not a draft, nor what a Mac leaves beside a file.
bool is_corpus_file(const Path& path) {
    return path.extension() == ".json" && !path.filename().native().starts_with('.');
}

}  // namespace

FolderContents read_folder(const Path& path) {
    if (fs::exists(path) && !fs::is_directory(path)) {
        throw InputError(path_text(path) + " is a file, not a campaign's folder");
    }
    FolderContents contents{path, std::nullopt, {}, {}, {}, false};
    const auto attempt = [&](const auto& read) {
        try {
            read();
        } catch (const InputError& error) {
            contents.problems.emplace_back(error.what());
        }
    };
    const std::vector<Path> folders = paths_in(findings_path(path), holds_finding);
    if (!folders.empty() || fs::exists(state_path(path))) {
        attempt([&] {
            CampaignState state;
            read_sealed(state_path(path), [&](const Keys& keys) { describe_state(keys, state); });
            contents.state = std::move(state);
        });
    }
    for (const Path& folder : folders) {
        attempt([&] { contents.findings.push_back(read_finding(folder)); });
    }
    if (!contents.state) return contents;
    for (const Path& file : paths_in(corpora_path(path), is_corpus_file)) {
        attempt([&] { contents.corpora.push_back(read_corpus(file)); });
    }
    return contents;
}

bool is_running(const Path& path) {
    const Descriptor file(open(lock_path(path).c_str(), O_RDONLY | O_CLOEXEC));
    struct flock lock = whole_file_lock();
    return file && fcntl(file.get(), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

Descriptor lock_folder(const Path& path) {
    make_folder(path);
    Descriptor file(open(lock_path(path).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file) throw_errno("cannot write " + path_text(lock_path(path)));
    struct flock lock = whole_file_lock();
    if (fcntl(file.get(), F_SETLK, &lock) == 0) return file;
    if (errno != EACCES && errno != EAGAIN) throw_errno("cannot lock " + path_text(path));
    throw InputError(
        fmt::format("{} is in use: another process is running this campaign", path_text(path)));
}

Path make_fresh_folder(std::uint64_t seed) {
    const Path parent = "campaigns";
    make_folder(parent);
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> moment{};
    std::strftime(moment.data(), moment.size(), "%Y%m%d-%H%M%S", std::localtime(&now));
    const std::string name = fmt::format("{}-{}", moment.data(), seed);
    for (int attempt = 1;; ++attempt) {  // each pass has seen one more folder of this second
        const Path path = parent / (attempt == 1 ? name : fmt::format("{}-{}", name, attempt));
        std::error_code error;
        if (fs::create_directory(path, error)) return path;
        if (error) throw std::system_error(error, "cannot make the folder " + path_text(path));
    }
}

void write_state(const Path& path, CampaignState& state) {
    write_sealed(state_path(path), [&](const Keys& keys) { describe_state(keys, state); });
}

Path finding_folder(const FolderContents& contents, const Finding& finding) {
    const std::string name =
        name_for({finding.subject, finding.engine, finding.check}, finding.cause);
    Path folder = findings_path(contents.path) / name;
    for (int number = 2; std::ranges::count(contents.findings, folder, &FiledFinding::folder) != 0;
         ++number) {
        folder.replace_filename(fmt::format("{}-{}", name, number));
    }
    return folder;
}

Path corpus_file(const Path& path, const StoredCorpus& corpus) {
    return corpora_path(path) /
           (name_for({corpus.subject, corpus.engine.value_or("all")}) + ".json");
}

}  // namespace lockstep::detail
