#include "bench/properties/with_rapidcheck.hpp"

#include <rapidcheck.h>

#include <climits>
#include <cstdlib>
#include <iostream>
#include <optional>

namespace challenge {
namespace {

namespace gen = rc::gen;

// Runs the property on a case. Nothing if it is rejected.
using Case = std::optional<Verdict>;

Case run_case(const rc::Shrinkable<Case>& drawn) {
    try {
        return drawn.value();
    } catch (const rc::GenerationFailure&) {
        return std::nullopt;
    }
}

// Takes the first shrink that fails, until none does.
Result descend(rc::Shrinkable<Case> failing, Verdict verdict) {
    Result result{std::move(verdict), 1};
    auto shrinks = failing.shrinks();
    while (const auto next = shrinks.next()) {
        ++result.evaluations;
        const Case outcome = run_case(*next);
        if (!outcome || !outcome->fails) continue;
        result.last = *outcome;
        failing = *next;
        shrinks = failing.shrinks();
    }
    return result;
}

// What rc::check does, which cannot be given a seed for each call: sizes go round from 0 to 100,
// and grow while cases are rejected.
Result search_cases(const rc::Gen<Case>& cases, std::uint64_t seed) {
    rc::Random random(seed);
    int in_a_row = 0;
    for (int valid = 0, rejected = 0; valid < most_cases && rejected < most_rejections;) {
        const auto drawn = cases(random.split(), valid % (rc::kNominalSize + 1) + in_a_row / 10);
        const Case outcome = run_case(drawn);
        if (outcome && outcome->fails) return descend(drawn, *outcome);
        ++(outcome ? valid : rejected);
        in_a_row = outcome ? 0 : in_a_row + 1;
    }
    return {};
}

template <class T>
Search search(rc::Gen<T> inputs, Verdict (*judge)(const T&), bool (*holds)(const T&) = nullptr) {
    const rc::Gen<Case> cases = gen::map(std::move(inputs), [=](const T& input) {
        return holds == nullptr || holds(input) ? Case(judge(input)) : std::nullopt;
    });
    return [cases](std::uint64_t seed) { return search_cases(cases, seed); };
}

rc::Gen<Expression> expressions(int depth) {
    auto literal =
        gen::map(gen::arbitrary<int>(), [](int value) { return Expression{0, value, {}}; });
    if (depth == 0) return literal;
    const auto operand = expressions(depth - 1);
    const auto node = [](char operation, const Expression& left, const Expression& right) {
        return Expression{operation, 0, {left, right}};
    };
    return gen::oneOf(literal, gen::apply(node, gen::element('+', '/'), operand, operand));
}

rc::Gen<Heap> heaps(int lowest, int depth) {
    if (depth == 0) return gen::just(Heap());
    return gen::exec([=]() -> Heap {
        if (!*gen::arbitrary<bool>()) return nullptr;
        const int key = *gen::inRange(lowest, INT_MAX);
        return std::make_shared<Node>(Node{key, *heaps(key, depth - 1), *heaps(key, depth - 1)});
    });
}

rc::Gen<FiveLists> five_lists() {
    // Its size is the most elements that a container gets.
    const auto shorts = gen::resize(rc::kNominalSize, gen::arbitrary<std::int16_t>());
    const auto list = gen::suchThat(gen::resize(10, gen::container<Shorts>(shorts)), has_small_sum);
    return gen::container<FiveLists>(list);
}

rc::Gen<List> length_and_list() {
    return gen::mapcat(gen::inRange<std::size_t>(1, 101), [](std::size_t length) {
        return gen::container<List>(length, gen::inRange(0, 1001));
    });
}

template <class Property>
bool passes(const Property& property) {
    setenv("RC_PARAMS", ("seed=1 max_success=" + std::to_string(timed_cases)).c_str(), 1);
    std::cerr.setstate(std::ios::failbit);  // it reports there
    const bool passed = rc::check(Property(property));
    std::cerr.clear();
    return passed;
}

}  // namespace

std::vector<Search> rapidcheck_searches() {
    const auto list = gen::arbitrary<List>();
    const auto index = gen::resize(rc::kNominalSize, gen::inRange(0, 11));
    const auto pair = gen::pair(gen::positive<int>(), gen::positive<int>());
    return {
        search(list, reverse),
        search(five_lists(), bound5),
        search(gen::arbitrary<Lists>(), large_union),
        search(expressions(6), calculator, has_no_literal_zero_divisor),
        search(length_and_list(), length_list),
        search(pair, difference_zero),
        search(pair, difference_small),
        search(pair, difference_one),
        search(heaps(0, heap_depth), binheap),
        search(gen::container<List>(index), coupling, points_into_itself),
        search(gen::pair(list, index), deletion, has_index_within),
        search(list, distinct),
        search(gen::container<Lists>(gen::container<List>(gen::just(0))), nested_lists),
    };
}

std::uint64_t rapidcheck_pairs() {
    return passes([](std::uint64_t a, std::uint64_t b) { RC_ASSERT(a + b == b + a); }) ? timed_cases
                                                                                       : 0;
}

std::uint64_t rapidcheck_elements() {
    std::uint64_t elements = 0;
    const auto count = [&](const List& list) {
        elements += list.size();
        RC_ASSERT(list.size() <= list.capacity());
    };
    return passes(count) ? elements : 0;
}

}  // namespace challenge
