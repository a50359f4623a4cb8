#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

// What the two tree workloads share. Their design, mutants and laws are those of Etna
// (github.com/jwshii/etna), whose names for mutants and laws are kept so that results compare.

namespace etna {

using Entries = std::vector<std::pair<int, bool>>;

// At most one is set. They are flags because tests of an enum would show its values to guidance,
// as if they were constants of the algorithm.
struct Mutant {
    bool insert_drops_tree = false;
    bool insert_never_goes_right = false;
    bool insert_keeps_old_value = false;
    bool erase_drops_ancestors = false;
    bool erase_takes_wrong_side = false;

    bool union_ignores_keys = false;
    bool union_compares_only_roots = false;
    bool union_loses_preference = false;

    bool new_leaf_is_black = false;
    bool no_balance_on_left = false;
    bool no_balance_on_right = false;
    bool erase_leaves_root_red = false;
    bool left_repair_skips_redden = false;
    bool right_repair_skips_redden = false;
    bool red_join_blackens = false;
    bool black_join_reddens = false;
    bool left_left_swaps = false;
    bool right_left_swaps = false;
};

inline constexpr auto mutant_names = std::to_array<std::pair<const char*, bool Mutant::*>>({
    {"insert_1", &Mutant::insert_drops_tree},
    {"insert_2", &Mutant::insert_never_goes_right},
    {"insert_3", &Mutant::insert_keeps_old_value},
    {"delete_4", &Mutant::erase_drops_ancestors},
    {"delete_5", &Mutant::erase_takes_wrong_side},
    {"union_6", &Mutant::union_ignores_keys},
    {"union_7", &Mutant::union_compares_only_roots},
    {"union_8", &Mutant::union_loses_preference},
    {"miscolor_insert", &Mutant::new_leaf_is_black},
    {"no_balance_insert_1", &Mutant::no_balance_on_left},
    {"no_balance_insert_2", &Mutant::no_balance_on_right},
    {"miscolor_delete", &Mutant::erase_leaves_root_red},
    {"miscolor_balLeft", &Mutant::left_repair_skips_redden},
    {"miscolor_balRight", &Mutant::right_repair_skips_redden},
    {"miscolor_join_1", &Mutant::red_join_blackens},
    {"miscolor_join_2", &Mutant::black_join_reddens},
    {"swap_cd", &Mutant::left_left_swaps},
    {"swap_bc", &Mutant::right_left_swaps},
});

inline Mutant mutant_from_environment() noexcept {
    const char* const wanted = std::getenv("ETNA_MUTANT");
    Mutant chosen;
    if (wanted == nullptr) return chosen;
    for (const auto& [name, flag] : mutant_names) {
        if (std::string_view(wanted) != name) continue;
        chosen.*flag = true;
        return chosen;
    }
    std::fprintf(stderr, "ETNA_MUTANT: no mutant is called '%s'. Unset it, or use one of:\n",
                 wanted);
    for (const auto& entry : mutant_names) std::fprintf(stderr, "  %s\n", entry.first);
    std::exit(2);
}

inline const Mutant mutant = mutant_from_environment();

// Whether the keys rise from left to right, strictly between the bounds.
template <class Tree>
bool ordered(const Tree& tree, std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) {
    if (!tree) return true;
    return low < tree->key && tree->key < high && ordered(tree->left, low, tree->key) &&
           ordered(tree->right, tree->key, high);
}

// Of the derived generators, in both libraries.
inline constexpr std::size_t most_depth = 6;

}  // namespace etna
