#include "bench/guidance/etna_laws.hpp"

#include <rapidcheck.h>

#include <charconv>
#include <chrono>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <tuple>

// Etna's laws under RapidCheck, with the suites and names of etna_properties.cpp:
//   ETNA_MUTANT=insert_1 etna-rapidcheck BstDerived.InsertPost SEED SECONDS

namespace etna {
namespace {

namespace gen = rc::gen;

// Draws one case, and says whether the law holds for it.
using Property = std::function<bool()>;
using Properties = std::map<std::string, Property>;

template <class Tree>
rc::Gen<Tree> written(Tree (*from_entries)(const Entries&)) {
    return gen::map(gen::arbitrary<Entries>(), from_entries);
}

// Leaf or node, with no regard for validity. `fields` generate what precedes the left side.
template <class Tree, class MakeNode, class... Fields>
rc::Gen<Tree> derived(MakeNode make_node, const rc::Gen<Fields>&... fields) {
    const rc::Gen<Tree> leaf = gen::just(Tree());
    rc::Gen<Tree> tree = leaf;
    for (std::size_t depth = 0; depth < most_depth; ++depth) {
        tree = gen::oneOf(leaf, gen::apply(make_node, fields..., tree, gen::arbitrary<int>(),
                                           gen::arbitrary<bool>(), tree));
    }
    return tree;
}

template <class Argument, class Tree>
Argument draw(const rc::Gen<Tree>& trees) {
    if constexpr (std::is_same_v<Argument, Tree>) {
        Tree tree = *trees;
        RC_PRE(valid(tree));
        return tree;
    } else {
        return *gen::arbitrary<Argument>();
    }
}

template <class Tree, class... Parameters>
Property for_all(const rc::Gen<Tree>& trees, bool (*law)(Parameters...)) {
    return [=] {
        // Braces fix the order of the draws.
        const std::tuple<std::decay_t<Parameters>...> arguments{
            draw<std::decay_t<Parameters>>(trees)...};
        try {
            return std::apply(law, arguments);
        } catch (const std::logic_error&) {
            return false;
        }
    };
}

template <class Tree>
void add_suite(Properties& properties, const std::string& suite, const rc::Gen<Tree>& trees) {
    const auto add = [&](const char* name, auto law) {
        properties[suite + "." + name] = for_all(trees, law);
    };
    add("InsertValid", insert_valid<Tree>);
    add("DeleteValid", delete_valid<Tree>);
    add("InsertPost", insert_post<Tree>);
    add("DeletePost", delete_post<Tree>);
    add("InsertModel", insert_model<Tree>);
    add("DeleteModel", delete_model<Tree>);
    add("InsertInsert", insert_insert<Tree>);
    add("InsertDelete", insert_delete<Tree>);
    add("DeleteInsert", delete_insert<Tree>);
    add("DeleteDelete", delete_delete<Tree>);
    if constexpr (std::is_same_v<Tree, bst::Tree>) {
        add("UnionValid", union_valid);
        add("UnionPost", union_post);
        add("UnionModel", union_model);
        add("InsertUnion", insert_union);
        add("DeleteUnion", delete_union);
        add("UnionDeleteInsert", union_delete_insert);
        add("UnionIdem", union_idem);
        add("UnionAssoc", union_assoc);
    }
}

Properties all_properties() {
    const rc::Gen<rbt::Colour> colours = gen::element(rbt::Colour::red, rbt::Colour::black);
    Properties properties;
    add_suite(properties, "BstWritten", written(bst::from_entries));
    add_suite(properties, "BstDerived", derived<bst::Tree>(bst::node));
    add_suite(properties, "RbtWritten", written(rbt::from_entries));
    add_suite(properties, "RbtDerived", derived<rbt::Tree>(rbt::node, colours));
    return properties;
}

// Prints the result and exits, with 1 if the law was broken.
[[noreturn]] void search(const Property& property, std::uint64_t seed, double most_seconds) {
    // The product of the two limits must fit an int.
    const std::string parameters =
        "noshrink=1 max_success=20000000 max_discard_ratio=100 seed=" + std::to_string(seed);
    setenv("RC_PARAMS", parameters.c_str(), 1);

    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    const auto seconds = [&] {
        return std::chrono::duration<double>(Clock::now() - start).count();
    };
    std::uint64_t cases = 0;  // with the rejected ones
    const auto report = [&](bool found) {
        std::printf("{\"found\": %s, \"cases\": %s, \"seconds\": %.6f}\n", found ? "true" : "false",
                    std::to_string(cases).c_str(), seconds());
        return found ? 1 : 0;
    };
    std::cerr.setstate(std::ios::failbit);  // RapidCheck reports there
    // rc::check has no time limit, and runs a failing case again, so both ends are exits.
    rc::check([&] {
        if (seconds() >= most_seconds) std::exit(report(false));
        ++cases;
        if (!property()) std::exit(report(true));
    });
    std::exit(report(false));
}

template <class Number>
bool parse(std::string_view text, Number& number) {
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    return result.ec == std::errc() && result.ptr == end;
}

}  // namespace
}  // namespace etna

int main(int argc, char** argv) {
    std::uint64_t seed = 0;
    double seconds = 0;
    if (argc != 4 || !etna::parse(argv[2], seed) || !etna::parse(argv[3], seconds)) {
        std::cerr << "usage: etna-rapidcheck SUITE.NAME SEED SECONDS\n";
        return 2;
    }
    const etna::Properties properties = etna::all_properties();
    const auto chosen = properties.find(argv[1]);
    if (chosen != properties.end()) etna::search(chosen->second, seed, seconds);
    std::cerr << "No property is called '" << argv[1] << "'. There are:\n";
    for (const auto& entry : properties) std::cerr << "  " << entry.first << '\n';
    return 2;
}
