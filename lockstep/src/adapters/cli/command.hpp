#pragma once

#include <lockstep/any_game.hpp>

#include "lockstep/src/execute/worker.hpp"
#include "lockstep/src/support/exit_code.hpp"
#include "lockstep/src/support/units.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Describes a command without CLI11, which is slow to compile and so stays in one file.

namespace lockstep::detail {

// What the user typed. The typed getters throw InputError.
struct Arguments {
    std::string program;  // as it was invoked, for commands that the user can paste
    std::vector<std::string> positionals;
    std::vector<std::string> after_dashes;  // untouched
    std::map<std::string, std::string> options;

    bool has(const std::string& option) const { return options.contains(option); }
    std::optional<std::string> text(const std::string& option) const;
    std::optional<std::uint64_t> count(const std::string& option, std::uint64_t low = 0,
                                       std::uint64_t high = UINT64_MAX) const;
    std::optional<Seconds> duration(const std::string& option) const;

    // --seed, or a fresh one.
    std::uint64_t seed() const;
    // --jobs, or every core.
    std::size_t jobs() const;
    // --timeout and --memory.
    Limits limits(Limits defaults = {}) const;
};

struct Option {
    const char* name;   // "--seed"
    const char* value;  // "S", or nullptr for a flag
    const char* help;
};

inline constexpr Option json_option{"--json", nullptr, "Print one JSON object"};
inline constexpr Option seed_option{"--seed", "S", "The seed (default: a fresh one)"};
inline constexpr Option jobs_option{"--jobs", "J", "Worker processes (default: one for each core)"};
inline constexpr Option engines_option{"--engine", "E",
                                       "Check this engine alone (default: every real one)"};
inline constexpr Option memory_option{"--memory", "SIZE", "Memory for one case (default: 512M)"};

struct Command {
    const char* name;
    const char* summary;
    const char* usage;  // the positional arguments: "GAME [FILE...]"
    std::size_t fewest_positionals;
    std::size_t most_positionals;
    std::vector<Option> options;
    std::vector<const char*> examples;  // each without the program's name
    int (*run)(const Games& games, const Arguments& arguments);
    // Otherwise whatever follows `--` joins the positionals.
    bool takes_command_after_dashes = false;
};

inline constexpr std::size_t any_number = SIZE_MAX;

// One for each file NAME_command.cpp.
Command fuzz_command();
Command report_command();
Command replay_command();
Command prove_command();
Command mutants_command();
Command check_command();
Command show_command();
Command list_command();
Command solve_command();
Command gen_command();
Command decode_command();

}  // namespace lockstep::detail
