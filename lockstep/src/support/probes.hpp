#pragma once

#include <cstddef>
#include <cstdint>

// Where instrumented code leaves its traces: runtime/ writes them, and guide/feedback reads them.
// The runtime may call no inline function, as the linker could pick an instrumented copy. Hence the
// plain arrays.

// NOLINTBEGIN(modernize-avoid-c-arrays)
// Names the ELF note that leads to a module's pointer to the probes. With its NUL, it fills whole
// words.
#define LOCKSTEP_NOTE_NAME "LockstepProbes3"

namespace lockstep::detail {

inline constexpr std::size_t edge_slots = 1 << 16;
inline constexpr std::size_t comparison_slots = 1 << 14;

enum class Operands : std::uint8_t { none, integers, reals, bytes, cases };

// All the comparisons that one place in the code made in one case.
struct ComparisonProbe {
    static constexpr std::size_t most_bytes = 64;

    Operands kind;
    std::uint8_t width;           // in bytes
    bool has_constant;            // as the second operand
    std::uint8_t equal;           // how many found their operands equal
    std::uint8_t differing_bits;  // the fewest; for bytes, whole ones
    std::uint8_t low_bits_alike;  // the most. Sums and products can be solved from that end
    std::uint64_t distance;       // the least
    // Of those that were unequal. For bytes, these are the lengths; for a switch, its value.
    std::uint64_t closest[2];
    std::uint64_t latest[2];
    bool has_unequal;
    const std::uint64_t* cases;  // a switch's: their count, their width, and then the values
};

struct Probes {
    // Code and literals are known by their offset in one of these, which every run agrees on.
    struct Module {
        std::uintptr_t begin;
        std::uintptr_t size;
    };

    static constexpr int offset_bits = 40;  // above them is the module's number

    const bool* open;  // the gate's, once a search is guided
    bool records_comparisons;
    std::uint32_t* last_block;
    std::size_t module_count;
    Module modules[128];

    // If it is not null, it gets the block that each edge in the list leads to, and then a 0.
    std::uint64_t* blocks;

    // Each list has the slots in use, in the order of their first use.
    std::uint32_t edge_count;
    std::uint32_t comparison_count;
    std::uint16_t edge_list[edge_slots];
    std::uint16_t comparison_list[comparison_slots];
    std::uint8_t hits[edge_slots];
    ComparisonProbe comparisons[comparison_slots];
    char bytes[comparison_slots][2][ComparisonProbe::most_bytes];  // the latest unequal operands
};

}  // namespace lockstep::detail
// NOLINTEND(modernize-avoid-c-arrays)
