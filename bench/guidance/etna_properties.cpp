#include "bench/guidance/etna_laws.hpp"

#include <lockstep/property.hpp>

// Etna's laws as Lockstep properties. ETNA_MUTANT names the bug to plant.

namespace etna {
namespace {

using namespace lockstep;

gen::Domain<int> keys() { return gen::any<int>(); }
gen::Domain<bool> values() { return gen::any<bool>(); }

gen::Domain<bst::Tree> written_bsts() { return gen::any<Entries>().map(bst::from_entries); }
gen::Domain<rbt::Tree> written_rbts() { return gen::any<Entries>().map(rbt::from_entries); }

// Leaf or node, with no regard for validity. `fields` are the domains of what precedes the left
// side.
template <class Node, class... Fields>
gen::Domain<std::shared_ptr<const Node>> derived(const gen::Domain<Fields>&... fields) {
    using Tree = std::shared_ptr<const Node>;
    const auto branch = [=](const gen::Domain<Tree>& side) {
        return gen::build<Node>(fields..., side, keys(), values(), side).map([](const Node& root) {
            return std::make_shared<const Node>(root);
        });
    };
    return gen::recursive(gen::just(Tree()), branch, most_depth);
}

gen::Domain<bst::Tree> derived_bsts() { return derived<bst::Node>(); }

gen::Domain<rbt::Tree> derived_rbts() {
    return derived<rbt::Node>(gen::element_of({rbt::Colour::red, rbt::Colour::black}));
}

// Macros, because the suites differ only in their trees.
#define ETNA_MAP_LAWS(Suite, Tree, trees)                                                          \
    LOCKSTEP_PROPERTY(Suite, InsertValid, (const Tree& tree, int key, bool value), trees, keys(),  \
                      values()) {                                                                  \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(insert_valid(tree, key, value));                                               \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeleteValid, (const Tree& tree, int key), trees, keys()) {            \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(delete_valid(tree, key));                                                      \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, InsertPost, (const Tree& tree, int key, int other, bool value),       \
                      trees, keys(), keys(), values()) {                                           \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(insert_post(tree, key, other, value));                                         \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeletePost, (const Tree& tree, int key, int other), trees, keys(),    \
                      keys()) {                                                                    \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(delete_post(tree, key, other));                                                \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, InsertModel, (const Tree& tree, int key, bool value), trees, keys(),  \
                      values()) {                                                                  \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(insert_model(tree, key, value));                                               \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeleteModel, (const Tree& tree, int key), trees, keys()) {            \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(delete_model(tree, key));                                                      \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, InsertInsert,                                                         \
                      (const Tree& tree, int key, int other, bool value, bool other_value), trees, \
                      keys(), keys(), values(), values()) {                                        \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(insert_insert(tree, key, other, value, other_value));                          \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, InsertDelete, (const Tree& tree, int key, int other, bool value),     \
                      trees, keys(), keys(), values()) {                                           \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(insert_delete(tree, key, other, value));                                       \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeleteInsert, (const Tree& tree, int key, int other, bool value),     \
                      trees, keys(), keys(), values()) {                                           \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(delete_insert(tree, key, other, value));                                       \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeleteDelete, (const Tree& tree, int key, int other), trees, keys(),  \
                      keys()) {                                                                    \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(delete_delete(tree, key, other));                                              \
    }

#define ETNA_UNION_LAWS(Suite, Tree, trees)                                                        \
    LOCKSTEP_PROPERTY(Suite, UnionValid, (const Tree& first, const Tree& second), trees, trees) {  \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(union_valid(first, second));                                                   \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, UnionPost, (const Tree& first, const Tree& second, int key), trees,   \
                      trees, keys()) {                                                             \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(union_post(first, second, key));                                               \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, UnionModel, (const Tree& first, const Tree& second), trees, trees) {  \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(union_model(first, second));                                                   \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, InsertUnion,                                                          \
                      (const Tree& first, const Tree& second, int key, bool value), trees, trees,  \
                      keys(), values()) {                                                          \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(insert_union(first, second, key, value));                                      \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, DeleteUnion, (const Tree& first, const Tree& second, int key), trees, \
                      trees, keys()) {                                                             \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(delete_union(first, second, key));                                             \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, UnionDeleteInsert,                                                    \
                      (const Tree& first, const Tree& second, int key, bool value), trees, trees,  \
                      keys(), values()) {                                                          \
        assume(valid(first) && valid(second));                                                     \
        EXPECT_TRUE(union_delete_insert(first, second, key, value));                               \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, UnionIdem, (const Tree& tree), trees) {                               \
        assume(valid(tree));                                                                       \
        EXPECT_TRUE(union_idem(tree));                                                             \
    }                                                                                              \
    LOCKSTEP_PROPERTY(Suite, UnionAssoc,                                                           \
                      (const Tree& first, const Tree& second, const Tree& third), trees, trees,    \
                      trees) {                                                                     \
        assume(valid(first) && valid(second) && valid(third));                                     \
        EXPECT_TRUE(union_assoc(first, second, third));                                            \
    }

ETNA_MAP_LAWS(BstWritten, bst::Tree, written_bsts())
ETNA_UNION_LAWS(BstWritten, bst::Tree, written_bsts())
ETNA_MAP_LAWS(BstDerived, bst::Tree, derived_bsts())
ETNA_UNION_LAWS(BstDerived, bst::Tree, derived_bsts())
ETNA_MAP_LAWS(RbtWritten, rbt::Tree, written_rbts())
ETNA_MAP_LAWS(RbtDerived, rbt::Tree, derived_rbts())

}  // namespace
}  // namespace etna
