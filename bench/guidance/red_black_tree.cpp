#include "bench/guidance/red_black_tree.hpp"

#include <stdexcept>

namespace etna::rbt {
namespace {

using enum Colour;

// A leaf is neither.
bool is_red(const Tree& tree) { return tree && tree->colour == red; }
bool is_black(const Tree& tree) { return tree && tree->colour == black; }

// A node with the key and value of `entry`.
Tree rebuild(Colour colour, Tree left, const Tree& entry, Tree right) {
    return node(colour, std::move(left), entry->key, entry->value, std::move(right));
}

Tree blacken(const Tree& tree) {
    return is_red(tree) ? rebuild(black, tree->left, tree, tree->right) : tree;
}

Tree redden(const Tree& tree) {
    if (!is_black(tree)) throw std::logic_error("only a black node can be reddened");
    return rebuild(red, tree->left, tree, tree->right);
}

// What every rotation gives. Its arguments are in the order of their keys:
//   red(black(a, x, b), y, black(c, z, d))
Tree rotated(const Tree& a, const Tree& x, const Tree& b, const Tree& y, const Tree& c,
             const Tree& z, const Tree& d) {
    return rebuild(red, rebuild(black, a, x, b), y, rebuild(black, c, z, d));
}

// A black node, unless a red child with a red child of its own calls for a rotation.
Tree balance(const Mutant& bugs, const Tree& left, const Tree& entry, const Tree& right) {
    if (is_red(left) && is_red(left->left)) {
        const Tree& low = left->left;
        if (bugs.left_left_swaps)
            return rotated(low->left, low, low->right, left, right, entry, left->right);
        return rotated(low->left, low, low->right, left, left->right, entry, right);
    }
    if (is_red(left) && is_red(left->right)) {
        const Tree& middle = left->right;
        return rotated(left->left, left, middle->left, middle, middle->right, entry, right);
    }
    if (is_red(right) && is_red(right->left)) {
        const Tree& middle = right->left;
        if (bugs.right_left_swaps)
            return rotated(left, entry, middle->right, middle, middle->left, right, right->right);
        return rotated(left, entry, middle->left, middle, middle->right, right, right->right);
    }
    if (is_red(right) && is_red(right->right)) {
        const Tree& high = right->right;
        return rotated(left, entry, right->left, right, high->left, high, high->right);
    }
    return rebuild(black, left, entry, right);
}

// The root of the result may be red, with a red child.
Tree insert_as(const Mutant& bugs, const Tree& tree, int key, bool value) {
    if (!tree) return node(bugs.new_leaf_is_black ? black : red, nullptr, key, value, nullptr);
    if (bugs.insert_drops_tree) return node(red, nullptr, key, value, nullptr);
    if (key < tree->key) {
        const Tree left = insert_as(bugs, tree->left, key, value);
        if (is_red(tree) || bugs.no_balance_on_left)
            return rebuild(tree->colour, left, tree, tree->right);
        return balance(bugs, left, tree, tree->right);
    }
    if (key > tree->key && !bugs.insert_never_goes_right) {
        const Tree right = insert_as(bugs, tree->right, key, value);
        // Etna's mutant recurses through the outer insert, which blackens.
        if (bugs.no_balance_on_right)
            return rebuild(tree->colour, tree->left, tree, blacken(right));
        if (is_red(tree)) return rebuild(red, tree->left, tree, right);
        return balance(bugs, tree->left, tree, right);
    }
    if (bugs.insert_keeps_old_value) return tree;
    return node(tree->colour, tree->left, tree->key, value, tree->right);
}

// Kahrs's balLeft: the left side is one black node lower than the right.
Tree repair_left(const Tree& left, const Tree& entry, const Tree& right) {
    if (is_red(left)) return rebuild(red, blacken(left), entry, right);
    if (is_black(right)) return balance(mutant, left, entry, redden(right));
    if (!right || !is_black(right->left)) throw std::logic_error("the right side is too low");
    const Tree& near = right->left;
    const Tree far = mutant.left_repair_skips_redden ? right->right : redden(right->right);
    return rebuild(red, rebuild(black, left, entry, near->left), near,
                   balance(mutant, near->right, right, far));
}

// Kahrs's balRight, the mirror image.
Tree repair_right(const Tree& left, const Tree& entry, const Tree& right) {
    if (is_red(right)) return rebuild(red, left, entry, blacken(right));
    if (is_black(left)) return balance(mutant, redden(left), entry, right);
    if (!left || !is_black(left->right)) throw std::logic_error("the left side is too low");
    const Tree& near = left->right;
    const Tree far = mutant.right_repair_skips_redden ? left->left : redden(left->left);
    return rebuild(red, balance(mutant, far, left, near->left), near,
                   rebuild(black, near->right, entry, right));
}

// The two sides of an erased node, as one tree.
Tree join(const Tree& low, const Tree& high) {
    if (!low) return high;
    if (!high) return low;
    if (low->colour != high->colour) {
        return is_red(high) ? rebuild(red, join(low, high->left), high, high->right)
                            : rebuild(red, low->left, low, join(low->right, high));
    }
    const Tree middle = join(low->right, high->left);
    if (is_red(middle)) {
        Colour children = low->colour;
        if (mutant.red_join_blackens) children = black;
        if (mutant.black_join_reddens) children = red;
        return rebuild(red, rebuild(children, low->left, low, middle->left), middle,
                       rebuild(children, middle->right, high, high->right));
    }
    const Tree right = rebuild(high->colour, middle, high, high->right);
    return is_red(low) ? rebuild(red, low->left, low, right) : repair_left(low->left, low, right);
}

// A tree with a black root comes back one black node lower.
Tree erase_within(const Tree& tree, int key) {
    if (!tree) return nullptr;
    if (key == tree->key) return join(tree->left, tree->right);
    const bool goes_left = mutant.erase_takes_wrong_side ? key > tree->key : key < tree->key;
    Tree side = erase_within(goes_left ? tree->left : tree->right, key);
    if (mutant.erase_drops_ancestors) return side;
    if (goes_left) {
        return is_black(tree->left) ? repair_left(side, tree, tree->right)
                                    : rebuild(red, side, tree, tree->right);
    }
    return is_black(tree->right) ? repair_right(tree->left, tree, side)
                                 : rebuild(red, tree->left, tree, side);
}

// Nothing if two paths differ in it, or a red node has a red child.
std::optional<int> black_height(const Tree& tree) {
    if (!tree) return 0;
    if (is_red(tree) && (is_red(tree->left) || is_red(tree->right))) return std::nullopt;
    const std::optional<int> height = black_height(tree->left);
    if (!height || height != black_height(tree->right)) return std::nullopt;
    return *height + (is_black(tree) ? 1 : 0);
}

}  // namespace

Tree node(Colour colour, Tree left, int key, bool value, Tree right) {
    return std::make_shared<const Node>(
        Node{colour, std::move(left), key, value, std::move(right)});
}

Tree from_entries(const Entries& entries) {
    Tree tree;
    for (const auto& [key, value] : entries) tree = blacken(insert_as(Mutant(), tree, key, value));
    return tree;
}

bool valid(const Tree& tree) { return ordered(tree) && black_height(tree) && !is_red(tree); }

std::optional<bool> find(const Tree& tree, int key) {
    if (!tree) return std::nullopt;
    if (key == tree->key) return tree->value;
    return find(key < tree->key ? tree->left : tree->right, key);
}

Tree insert(const Tree& tree, int key, bool value) {
    return blacken(insert_as(mutant, tree, key, value));
}

Tree erase(const Tree& tree, int key) {
    const Tree rest = erase_within(tree, key);
    return mutant.erase_leaves_root_red ? rest : blacken(rest);
}

}  // namespace etna::rbt
