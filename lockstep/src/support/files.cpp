#include "lockstep/src/support/files.hpp"

#include <lockstep/reader.hpp>

#include "lockstep/src/support/posix.hpp"
#include "lockstep/src/support/unicode.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace lockstep::detail {
namespace {

[[noreturn]] void refuse_to_read(const std::string& path, std::string_view reason) {
    throw InputError(
        fmt::format("{}: {}", path == "-" ? "standard input" : printable(path), reason));
}

bool write_whole(const Path& path, std::string_view bytes, bool sync) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    return file && write_all(file.get(), bytes) && (!sync || fsync(file.get()) == 0);
}

// A device, a pipe or a link must stay what it is.
bool is_replaceable(const Path& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode);
}

void replace_file(const Path& path, const Path& draft, std::string_view bytes, bool sync) {
    if (write_whole(draft, bytes, sync)) {
        // Some file systems have no permissions, so a failure to keep them is no error.
        if (struct stat old{}; stat(path.c_str(), &old) == 0) chmod(draft.c_str(), old.st_mode);
        if (rename(draft.c_str(), path.c_str()) == 0) return;
    }
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    throw_errno("cannot write " + path_text(path));
}

// Makes its latest renames survive a power cut.
void sync_folder(const Path& path) {
    const Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (folder && fsync(folder.get()) != 0 && errno != EINVAL) {
        throw_errno("cannot sync " + path_text(path));
    }
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

std::string read_file(const std::string& path) {
    constexpr std::string_view too_large = "found more than 64 MiB, expected at most that";
    const Descriptor file(path == "-" ? dup(STDIN_FILENO)
                                      : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (!file || fstat(file.get(), &status) != 0) refuse_to_read(path, std::strerror(errno));
    const auto size = static_cast<std::size_t>(S_ISREG(status.st_mode) ? status.st_size : 0);
    if (size > max_file_bytes) refuse_to_read(path, too_large);

    std::string bytes(size == 0 ? 4096 : size + 1, '\0');
    std::size_t filled = 0;
    while (filled <= max_file_bytes) {
        if (filled == bytes.size()) bytes.resize(std::min(2 * filled, max_file_bytes + 1));
        const ssize_t got = read(file.get(), bytes.data() + filled, bytes.size() - filled);
        if (got < 0 && errno != EINTR) refuse_to_read(path, std::strerror(errno));
        if (got > 0) filled += static_cast<std::size_t>(got);
        if (got == 0 || (size != 0 && filled == size)) {
            bytes.resize(filled);
            return bytes;
        }
    }
    refuse_to_read(path, too_large);
}

std::string read_text(const std::string& path) { return to_utf8(read_file(path), path); }

std::vector<Path> input_files_in(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".in" && !entry.is_directory())
            files.push_back(entry.path());
    }
    if (error) throw InputError(path_text(folder) + ": " + error.message());
    if (files.empty()) throw InputError(path_text(folder) + ": found no .in file in this folder");
    std::ranges::sort(files);
    return files;
}

std::vector<Path> files_under(const Path& path) try {
    namespace fs = std::filesystem;
    if (fs::is_regular_file(path)) return {path};
    std::vector<Path> files;
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
        if (std::error_code leads_nowhere; entry.is_regular_file(leads_nowhere))
            files.push_back(entry.path());
    }
    if (files.empty()) throw InputError(path_text(path) + ": found no file in this folder");
    std::ranges::sort(files);
    return files;
} catch (const std::filesystem::filesystem_error& error) {
    throw InputError(path_text(path) + ": " + error.code().message());
}

void write_in_place(const Path& path, std::string_view bytes) {
    if (!write_whole(path, bytes, false)) throw_errno("cannot write " + path_text(path));
}

void write_file(const Path& path, std::string_view bytes) {
    if (is_replaceable(path)) {
        replace_file(path, Path(path) += fmt::format(".{}.tmp", getpid()), bytes, false);
    } else {
        write_in_place(path, bytes);
    }
}

void write_new(const Path& path, std::string_view bytes) {
    if (std::filesystem::exists(path) && read_file(path) != bytes)
        throw InputError(path_text(path) +
                         " exists and holds something else; choose another --out");
    write_file(path, bytes);
}

void require_writable(const Path& path) {
    const Path place = is_replaceable(path) ? folder_of(path) / "." : path;
    if (access(place.c_str(), W_OK) == 0) {
        if (!is_directory(path)) return;
        errno = EISDIR;
    }
    throw_errno("cannot write " + path_text(path));
}

void write_durably(const Path& path, std::string_view bytes) {
    replace_file(path, Path(path) += ".tmp", bytes, true);
    sync_folder(folder_of(path));
}

void make_folder(const Path& path) {
    std::error_code error;
    if (std::filesystem::create_directories(path, error)) sync_folder(path / "..");
    if (error) throw std::system_error(error, "cannot make the folder " + path_text(path));
}

std::string path_text(const Path& path) { return printable(path.native()); }

}  // namespace lockstep::detail
