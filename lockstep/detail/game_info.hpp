#pragma once

#include <lockstep/options.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

// An index into GameInfo::engines.
using EngineId = std::uint32_t;
inline constexpr EngineId oracle_id = 0;
inline constexpr const char* oracle_name = "oracle";

enum class EngineKind : std::uint8_t { oracle, real, mutant };

inline constexpr const char* mutant_prefix = "mutant:";

struct EngineInfo {
    std::string name;  // with its prefix, for a mutant
    EngineKind kind = EngineKind::real;
    EngineOptions options;
    bool reports_frames = false;
    bool explorable = false;
};

struct GeneratorInfo {
    std::string name;
    GeneratorOptions options;
};

struct FamilyInfo {
    std::string name;
    std::uint64_t count = 0;
    Depth depth = Depth::always;
};

// The names of all that is registered with a game. Each list runs parallel to one in Definition.
struct GameInfo {
    std::string name;
    std::string summary;
    std::string move_name = "move";  // what the rules call one, in messages
    bool has_moves = false;
    bool has_traits = false;
    bool is_property = false;  // and then its cases are choices, which it draws as it runs
    std::vector<EngineInfo> engines;
    std::vector<GeneratorInfo> generators;
    std::size_t shrinkers = 0;
    std::vector<std::string> invariants;
    std::vector<std::string> relations;
    std::vector<std::string> features;
    std::vector<std::string> targets;
    std::string coverage;                  // what is covered, such as "transitions"; or empty
    std::vector<std::string> regressions;  // case texts
    std::vector<std::string> parts;        // explored one by one
    std::size_t explored_moves = 0;
    std::vector<FamilyInfo> families;
    std::vector<std::string> workloads;
};

// Those that every game has, then its invariants and relations.
std::vector<std::string_view> properties_of(const GameInfo& game);

// Throws std::invalid_argument for a game that could not be checked, or whose names clash.
void validate(const GameInfo& game);

}  // namespace lockstep::detail
