#include "bench/guidance/search_tree.hpp"

namespace etna::bst {
namespace {

Tree with_sides(const Tree& root, Tree left, Tree right) {
    return node(std::move(left), root->key, root->value, std::move(right));
}

Tree insert_as(const Mutant& bugs, const Tree& tree, int key, bool value) {
    if (!tree || bugs.insert_drops_tree) return node(nullptr, key, value, nullptr);
    if (key < tree->key)
        return with_sides(tree, insert_as(bugs, tree->left, key, value), tree->right);
    if (key > tree->key && !bugs.insert_never_goes_right)
        return with_sides(tree, tree->left, insert_as(bugs, tree->right, key, value));
    if (bugs.insert_keeps_old_value) return tree;
    return node(tree->left, tree->key, value, tree->right);
}

// Every key of `low` must be below every key of `high`.
Tree join(const Tree& low, const Tree& high) {
    if (!low) return high;
    if (!high) return low;
    return with_sides(low, low->left, with_sides(high, join(low->right, high->left), high->right));
}

Tree below(const Tree& tree, int key) {
    if (!tree) return nullptr;
    if (tree->key >= key) return below(tree->left, key);
    return with_sides(tree, tree->left, below(tree->right, key));
}

Tree above(const Tree& tree, int key) {
    if (!tree) return nullptr;
    if (tree->key <= key) return above(tree->right, key);
    return with_sides(tree, above(tree->left, key), tree->right);
}

// The two mutants of union that begin by comparing the roots.
Tree unite_by_roots(const Tree& first, const Tree& second) {
    if (first->key == second->key) {
        return with_sides(first, unite(first->left, second->left),
                          unite(first->right, second->right));
    }
    if (first->key > second->key) return unite(second, first);
    if (mutant.union_compares_only_roots) {
        return with_sides(first, first->left,
                          with_sides(second, unite(first->right, second->left), second->right));
    }
    const Tree rest = with_sides(second, above(second->left, first->key), second->right);
    return with_sides(first, unite(first->left, below(second->left, first->key)),
                      unite(first->right, rest));
}

}  // namespace

Tree node(Tree left, int key, bool value, Tree right) {
    return std::make_shared<const Node>(Node{std::move(left), key, value, std::move(right)});
}

Tree from_entries(const Entries& entries) {
    Tree tree;
    for (const auto& [key, value] : entries) tree = insert_as(Mutant(), tree, key, value);
    return tree;
}

bool valid(const Tree& tree) { return ordered(tree); }

std::optional<bool> find(const Tree& tree, int key) {
    if (!tree) return std::nullopt;
    if (key == tree->key) return tree->value;
    return find(key < tree->key ? tree->left : tree->right, key);
}

Tree insert(const Tree& tree, int key, bool value) { return insert_as(mutant, tree, key, value); }

Tree erase(const Tree& tree, int key) {
    if (!tree) return nullptr;
    if (key == tree->key) return join(tree->left, tree->right);
    const bool goes_left = mutant.erase_takes_wrong_side ? key > tree->key : key < tree->key;
    Tree side = erase(goes_left ? tree->left : tree->right, key);
    if (mutant.erase_drops_ancestors) return side;
    return goes_left ? with_sides(tree, side, tree->right) : with_sides(tree, tree->left, side);
}

Tree unite(const Tree& first, const Tree& second) {
    if (!first) return second;
    if (!second) return first;
    if (mutant.union_ignores_keys) return join(first, second);
    if (mutant.union_compares_only_roots || mutant.union_loses_preference)
        return unite_by_roots(first, second);
    return with_sides(first, unite(first->left, below(second, first->key)),
                      unite(first->right, above(second, first->key)));
}

}  // namespace etna::bst
