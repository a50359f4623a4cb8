#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// The 13 tests of the shrinking challenge (github.com/jlink/shrinking-challenge). What fails, and
// what is smallest, is the same for every library. Only the generators differ.

namespace challenge {

using List = std::vector<int>;
using Lists = std::vector<List>;
using Pair = std::pair<int, int>;
using Shorts = std::vector<std::int16_t>;
using FiveLists = std::array<Shorts, 5>;
using ListAndIndex = std::pair<List, int>;

struct Expression {
    char operation = 0;  // '+', '/', or 0 for a literal
    int literal = 0;
    std::vector<Expression> operands;
};

struct Node;
using Heap = std::shared_ptr<const Node>;
struct Node {
    int key;
    Heap left;
    Heap right;
};
inline constexpr int heap_depth = 5;

// The preconditions.
bool has_small_sum(const Shorts& list);
bool has_no_literal_zero_divisor(const Expression& expression);
bool points_into_itself(const List& list);
bool has_index_within(const ListAndIndex& input);

struct Verdict {
    bool fails = false;
    std::string shown;  // only if it fails
    bool is_smallest = false;
};

Verdict reverse(const List& list);
Verdict bound5(const FiveLists& lists);
Verdict large_union(const Lists& lists);
Verdict calculator(const Expression& expression);
Verdict length_list(const List& list);
Verdict difference_zero(const Pair& pair);
Verdict difference_small(const Pair& pair);
Verdict difference_one(const Pair& pair);
Verdict binheap(const Heap& heap);
Verdict coupling(const List& list);
Verdict deletion(const ListAndIndex& input);
Verdict distinct(const List& list);
Verdict nested_lists(const Lists& lists);

struct Task {
    std::string name;
    std::function<Verdict()> run;  // draws one case
};

std::vector<Task> lockstep_tasks();

// What a library made of one task, from one seed.
struct Result {
    Verdict last;          // it does not fail if nothing was found
    long evaluations = 0;  // from the first failure on, with the rejected ones
};

// A search ends after this many valid cases, or that many rejected ones.
inline constexpr int most_cases = 1000;
inline constexpr int most_rejections = 10 * most_cases;

}  // namespace challenge
