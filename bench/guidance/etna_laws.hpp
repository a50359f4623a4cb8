#pragma once

#include "bench/guidance/red_black_tree.hpp"
#include "bench/guidance/search_tree.hpp"

#include <map>

// Etna's properties. Each holds for valid trees, and the templates serve both kinds of tree.

namespace etna {

template <class Tree>
void append_contents(const Tree& tree, Entries& entries) {
    if (!tree) return;
    append_contents(tree->left, entries);
    entries.emplace_back(tree->key, tree->value);
    append_contents(tree->right, entries);
}

// From left to right, so not sorted if a mutant has broken the order.
template <class Tree>
Entries contents(const Tree& tree) {
    Entries entries;
    append_contents(tree, entries);
    return entries;
}

template <class Tree>
bool same_contents(const Tree& one, const Tree& other) {
    return contents(one) == contents(other);
}

inline bool same_shape(const bst::Tree& one, const bst::Tree& other) {
    if (!one || !other) return one == other;
    return one->key == other->key && one->value == other->value &&
           same_shape(one->left, other->left) && same_shape(one->right, other->right);
}

using Model = std::map<int, bool>;

template <class Tree>
Model model_of(const Tree& tree) {
    const Entries entries = contents(tree);
    return {entries.begin(), entries.end()};
}

template <class Tree>
bool matches(const Tree& tree, const Model& model) {
    return contents(tree) == Entries(model.begin(), model.end());
}

template <class Tree>
bool insert_valid(const Tree& tree, int key, bool value) {
    return valid(insert(tree, key, value));
}

template <class Tree>
bool delete_valid(const Tree& tree, int key) {
    return valid(erase(tree, key));
}

template <class Tree>
bool insert_post(const Tree& tree, int key, int other, bool value) {
    return find(insert(tree, key, value), other) == (key == other ? value : find(tree, other));
}

template <class Tree>
bool delete_post(const Tree& tree, int key, int other) {
    return find(erase(tree, key), other) == (key == other ? std::nullopt : find(tree, other));
}

template <class Tree>
bool insert_model(const Tree& tree, int key, bool value) {
    Model model = model_of(tree);
    model[key] = value;
    return matches(insert(tree, key, value), model);
}

template <class Tree>
bool delete_model(const Tree& tree, int key) {
    Model model = model_of(tree);
    model.erase(key);
    return matches(erase(tree, key), model);
}

// In the next four, the first word names the outer operation, which takes `key`.

template <class Tree>
bool insert_insert(const Tree& tree, int key, int other, bool value, bool other_value) {
    const Tree outer = insert(tree, key, value);
    return same_contents(insert(insert(tree, other, other_value), key, value),
                         key == other ? outer : insert(outer, other, other_value));
}

template <class Tree>
bool insert_delete(const Tree& tree, int key, int other, bool value) {
    const Tree outer = insert(tree, key, value);
    return same_contents(insert(erase(tree, other), key, value),
                         key == other ? outer : erase(outer, other));
}

template <class Tree>
bool delete_insert(const Tree& tree, int key, int other, bool value) {
    const Tree outer = erase(tree, key);
    return same_contents(erase(insert(tree, other, value), key),
                         key == other ? outer : insert(outer, other, value));
}

template <class Tree>
bool delete_delete(const Tree& tree, int key, int other) {
    return same_contents(erase(erase(tree, other), key), erase(erase(tree, key), other));
}

inline bool union_valid(const bst::Tree& first, const bst::Tree& second) {
    return valid(unite(first, second));
}

inline bool union_post(const bst::Tree& first, const bst::Tree& second, int key) {
    const std::optional<bool> preferred = find(first, key);
    return find(unite(first, second), key) ==
           (preferred.has_value() ? preferred : find(second, key));
}

inline bool union_model(const bst::Tree& first, const bst::Tree& second) {
    Model model = model_of(first);
    model.merge(model_of(second));
    return matches(unite(first, second), model);
}

inline bool insert_union(const bst::Tree& first, const bst::Tree& second, int key, bool value) {
    return same_contents(insert(unite(first, second), key, value),
                         unite(insert(first, key, value), second));
}

inline bool delete_union(const bst::Tree& first, const bst::Tree& second, int key) {
    return same_contents(erase(unite(first, second), key),
                         unite(erase(first, key), erase(second, key)));
}

inline bool union_delete_insert(const bst::Tree& first, const bst::Tree& second, int key,
                                bool value) {
    return same_contents(unite(erase(first, key), insert(second, key, value)),
                         insert(unite(first, second), key, value));
}

inline bool union_idem(const bst::Tree& tree) { return same_contents(unite(tree, tree), tree); }

inline bool union_assoc(const bst::Tree& first, const bst::Tree& second, const bst::Tree& third) {
    return same_shape(unite(unite(first, second), third), unite(first, unite(second, third)));
}

}  // namespace etna
