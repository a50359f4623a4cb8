#pragma once

#include "bench/guidance/etna.hpp"

#include <memory>
#include <optional>

// Etna's binary search tree: a persistent map from int to bool.

namespace etna::bst {

struct Node;
using Tree = std::shared_ptr<const Node>;  // null is a leaf

struct Node {
    Tree left;
    int key;
    bool value;
    Tree right;
};

// No mutant changes these.
Tree node(Tree left, int key, bool value, Tree right);
Tree from_entries(const Entries& entries);
bool valid(const Tree& tree);
std::optional<bool> find(const Tree& tree, int key);

Tree insert(const Tree& tree, int key, bool value);
Tree erase(const Tree& tree, int key);
// Where both have a key, the first's value is kept.
Tree unite(const Tree& first, const Tree& second);

}  // namespace etna::bst
