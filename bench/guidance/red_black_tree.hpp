#pragma once

#include "bench/guidance/etna.hpp"

#include <memory>
#include <optional>

// Etna's red-black tree: a persistent map from int to bool, with Okasaki's insertion and Kahrs's
// deletion.

namespace etna::rbt {

enum class Colour : std::uint8_t { red, black };

struct Node;
using Tree = std::shared_ptr<const Node>;  // null is a leaf

struct Node {
    Colour colour;
    Tree left;
    int key;
    bool value;
    Tree right;
};

// No mutant changes these.
Tree node(Colour colour, Tree left, int key, bool value, Tree right);
Tree from_entries(const Entries& entries);
bool valid(const Tree& tree);
std::optional<bool> find(const Tree& tree, int key);

Tree insert(const Tree& tree, int key, bool value);
// Throws std::logic_error on meeting a shape that no valid tree has.
Tree erase(const Tree& tree, int key);

}  // namespace etna::rbt
