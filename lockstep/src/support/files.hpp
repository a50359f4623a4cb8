#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

using Path = std::filesystem::path;

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

// "-" is standard input. Throws InputError if it cannot be read, or is over the limit.
std::string read_file(const std::string& path);

// The same, through to_utf8().
std::string read_text(const std::string& path);

// Its .in files, by name. Throws InputError if there are none.
std::vector<Path> input_files_in(const Path& folder);

// The file itself, or all the files in a folder and its subfolders, by name. Throws InputError if
// there are none.
std::vector<Path> files_under(const Path& path);

// The rest throw std::system_error.

// For scratch files. If it fails, the file may be cut short.
void write_in_place(const Path& path, std::string_view bytes);

// If it fails, the file is as it was.
void write_file(const Path& path, std::string_view bytes);

// Throws InputError rather than replace a file that holds something else.
void write_new(const Path& path, std::string_view bytes);

// For a file that will only be written after long work.
void require_writable(const Path& path);

// After any crash or power cut the file is whole: either as it was, or new.
void write_durably(const Path& path, std::string_view bytes);

// With its parents, and so that it survives a power cut.
void make_folder(const Path& path);

// Fit for a terminal.
std::string path_text(const Path& path);

}  // namespace lockstep::detail
