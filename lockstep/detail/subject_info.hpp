#pragma once

#include <lockstep/detail/build_flags.hpp>
#include <lockstep/options.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace lockstep::detail {

// An index into SubjectInfo::engines. The reference comes first.
using EngineId = std::uint32_t;
inline constexpr EngineId oracle_id = 0;
inline constexpr const char* oracle_name = "oracle";

enum class EngineKind : std::uint8_t { oracle, real, mutant };
inline constexpr const char* mutant_prefix = "mutant:";

struct EngineInfo {
    std::string name;  // with its prefix, for a mutant
    EngineKind kind = EngineKind::real;
    EngineOptions options{};
    bool explorable = false;
};

struct GeneratorInfo {
    std::string name;
    GeneratorOptions options{};
    bool takes_ordinal = false;  // or else that only sets the size of what domains draw
};

// What messages call things.
struct Words {
    const char* subject;
    const char* subjects;
    const char* step;
    bool names_engines;    // only where users have given them names, and can choose one
    bool is_call = false;  // of for_all or agree, which take their pins as Settings
};
inline constexpr Words game_words{"game", "games", "step", true};
inline constexpr Words property_words{"property", "properties", "call", false};
inline constexpr Words call_words{"property", "properties", "call", false, true};

// Where a search finds files to start from, and words to put in them.
struct StartPaths {
    std::vector<std::string> seeds{};
    std::vector<std::string> dictionaries{};
};

// The names of all that a subject has.
struct SubjectInfo {
    std::string name;
    std::string summary;
    Words words = game_words;
    std::string command;       // that runs its test, for a program which may have no `replay`
    bool is_disabled = false;  // it runs only if it is named
    std::string unit;          // of a case's size, such as "move"; or empty
    std::vector<EngineInfo> engines;
    std::vector<GeneratorInfo> generators;
    std::size_t shrinkers = 0;
    std::vector<std::string> checks;  // all that a case can fail, with the next two lists
    std::vector<std::string> invariants;
    std::vector<std::string> relations;
    std::vector<std::string> features;
    std::vector<std::string> targets;
    bool may_call_target = false;          // which only running it can tell
    bool can_enumerate = false;            // it takes Enumerated cases
    std::string coverage;                  // what is covered, such as "transitions"; or empty
    std::vector<std::string> regressions;  // case texts
    std::size_t examples = 0;              // which are the first of those
    StartPaths starts;
    std::vector<std::string> workloads;
};

}  // namespace lockstep::detail
