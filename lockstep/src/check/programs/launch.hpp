#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// A program and its arguments. No shell ever sees them.
struct Invocation {
    std::vector<std::string> arguments;      // the first is the program's absolute path
    std::vector<std::string> environment{};  // NAME=VALUE, in place of or beside ours
};

struct Streams {
    int input;
    int output;
    int errors;
};

// Where a shell would find `name`, as an absolute path.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Starts the program in `folder`, as the leader of a new session, with a large but finite stack
// and no core files. Throws InputError if it cannot be executed.
pid_t launch(const Invocation& invocation, const std::filesystem::path& folder, Streams streams);

}  // namespace lockstep::detail
