#include "bench/properties/challenge.hpp"

#include <lockstep/gen.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <optional>
#include <set>

namespace challenge {
namespace {

template <class T>
Verdict verdict(bool fails, const T& input, std::initializer_list<T> smallest) {
    if (!fails) return {};
    return {true, fmt::format("{}", input), std::ranges::count(smallest, input) > 0};
}

std::int16_t wrapping_sum(const Shorts& list) {
    std::int16_t sum = 0;
    for (const std::int16_t value : list) sum = static_cast<std::int16_t>(sum + value);
    return sum;
}

// Nothing if it divides by zero.
std::optional<std::int64_t> evaluate(const Expression& expression) {
    if (expression.operation == 0) return expression.literal;
    const auto left = evaluate(expression.operands[0]);
    const auto right = evaluate(expression.operands[1]);
    if (!left || !right) return std::nullopt;
    if (expression.operation == '+') return *left + *right;
    return *right == 0 ? std::nullopt : std::optional(*left / *right);
}

std::string text_of(const Expression& expression) {
    if (expression.operation == 0) return std::to_string(expression.literal);
    return "(" + text_of(expression.operands[0]) + expression.operation +
           text_of(expression.operands[1]) + ")";
}

std::string text_of(const Heap& heap) {
    if (!heap) return "-";
    if (!heap->left && !heap->right) return fmt::format("({})", heap->key);
    return fmt::format("({}, {}, {})", heap->key, text_of(heap->left), text_of(heap->right));
}

Heap merge(const Heap& first, const Heap& second) {
    if (!first || !second) return first ? first : second;
    if (second->key < first->key) return merge(second, first);
    return std::make_shared<Node>(Node{first->key, merge(first->right, second), first->left});
}

void flatten(const Heap& heap, List& keys) {
    if (!heap) return;
    keys.push_back(heap->key);
    flatten(heap->right, keys);
    flatten(heap->left, keys);
}

bool is_apart(const Pair& pair, int least, int most) {
    const int gap = std::abs(pair.first - pair.second);
    return pair.first >= 10 && gap >= least && gap <= most;
}

}  // namespace

bool has_small_sum(const Shorts& list) { return wrapping_sum(list) < 256; }

bool has_no_literal_zero_divisor(const Expression& expression) {
    const auto& operands = expression.operands;
    if (expression.operation == '/' && operands[1].operation == 0 && operands[1].literal == 0) {
        return false;
    }
    return std::ranges::all_of(operands, has_no_literal_zero_divisor);
}

bool points_into_itself(const List& list) {
    return std::ranges::all_of(list, [&](int index) { return index < std::ssize(list); });
}

bool has_index_within(const ListAndIndex& input) { return input.second < std::ssize(input.first); }

Verdict reverse(const List& list) {
    return verdict(!std::equal(list.begin(), list.end(), list.rbegin()), list, {{0, 1}});
}

Verdict bound5(const FiveLists& lists) {
    Shorts sums;
    for (const Shorts& list : lists) sums.push_back(wrapping_sum(list));
    if (wrapping_sum(sums) < 5 * 256) return {};
    FiveLists sorted = lists;
    std::ranges::sort(sorted);
    return {true, fmt::format("{}", lists), sorted == FiveLists{{{}, {}, {}, {-32768}, {-1}}}};
}

Verdict large_union(const Lists& lists) {
    std::set<int> all;
    for (const List& list : lists) all.insert(list.begin(), list.end());
    return verdict(all.size() >= 5, lists, {Lists{List{0, 1, -1, 2, -2}}});
}

Verdict calculator(const Expression& expression) {
    if (evaluate(expression)) return {};
    return {true, text_of(expression), text_of(expression) == "(0/(0+0))"};
}

Verdict length_list(const List& list) {
    const bool fails = std::ranges::any_of(list, [](int value) { return value >= 900; });
    return verdict(fails, list, {List{900}});
}

Verdict difference_zero(const Pair& pair) {
    return verdict(is_apart(pair, 0, 0), pair, {{10, 10}});
}
Verdict difference_small(const Pair& pair) {
    return verdict(is_apart(pair, 1, 4), pair, {{10, 6}});
}
Verdict difference_one(const Pair& pair) { return verdict(is_apart(pair, 1, 1), pair, {{10, 9}}); }

Verdict binheap(const Heap& heap) {
    if (!heap) return {};
    List keys = {heap->key};
    flatten(merge(heap->left, heap->right), keys);
    if (std::ranges::is_sorted(keys)) return {};
    return {true, text_of(heap), text_of(heap) == "(0, -, (0, (0), (1)))"};
}

Verdict coupling(const List& list) {
    bool fails = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto j = static_cast<std::size_t>(list[i]);
        fails = fails || (j != i && std::cmp_equal(list[j], i));
    }
    return verdict(fails, list, {{1, 0}});
}

Verdict deletion(const ListAndIndex& input) {
    const auto& [list, index] = input;
    const bool remains = std::ranges::count(list, list[static_cast<std::size_t>(index)]) > 1;
    return verdict(remains, input, {{{0, 0}, 0}});
}

Verdict distinct(const List& list) {
    return verdict(std::set(list.begin(), list.end()).size() >= 3, list, {{0, 1, -1}, {0, 1, 2}});
}

Verdict nested_lists(const Lists& lists) {
    std::size_t total = 0;
    for (const List& list : lists) total += list.size();
    return verdict(total > 10, lists, {Lists{List(11, 0)}});
}

namespace {

namespace gen = lockstep::gen;
using lockstep::assume;
using lockstep::draw;

gen::Domain<Expression> expressions() {
    const auto literal = gen::any<int>().map([](int value) { return Expression{0, value, {}}; });
    return gen::recursive(literal, [](const gen::Domain<Expression>& operand) {
        return gen::from([operand] {
            return Expression{draw(gen::element_of({'+', '/'})), 0, {draw(operand), draw(operand)}};
        });
    });
}

gen::Domain<Heap> heaps(int lowest, int depth) {
    if (depth == 0) return gen::just(Heap());
    const auto node = gen::from([=] {
        const int key = draw(gen::between(lowest, INT_MAX));
        const auto child = heaps(key, depth - 1);
        return Node{key, draw(child), draw(child)};
    });
    return gen::optional_of(node).map([](const std::optional<Node>& top) -> Heap {
        return top ? std::make_shared<Node>(*top) : nullptr;
    });
}

FiveLists draw_five_lists() {
    const auto list = gen::vector_of(gen::any<std::int16_t>(), {0, 10}).filter(has_small_sum);
    return {draw(list), draw(list), draw(list), draw(list), draw(list)};
}

List draw_length_and_list() {
    List list(draw(gen::between<std::size_t>(1, 100)));
    for (int& value : list) value = draw(gen::between(0, 1000));
    return list;
}

Pair draw_positive_pair() {
    const auto positive = gen::between(1, INT_MAX);
    return {draw(positive), draw(positive)};
}

template <class T>
T assuming(bool (*holds)(const T&), T input) {
    assume(holds(input));
    return input;
}

}  // namespace

std::vector<Task> lockstep_tasks() {
    const auto list = gen::any<List>();
    const auto index = gen::between(0, 10);
    const auto indices = gen::vector_of(index);
    const auto zeros = gen::vector_of(gen::vector_of(gen::just(0)));
    const auto tree = expressions();
    return {
        {"reverse", [=] { return reverse(draw(list)); }},
        {"bound5", [] { return bound5(draw_five_lists()); }},
        {"large union", [] { return large_union(draw(gen::any<Lists>())); }},
        {"calculator",
         [=] { return calculator(assuming(has_no_literal_zero_divisor, draw(tree))); }},
        {"length list", [] { return length_list(draw_length_and_list()); }},
        {"difference zero", [] { return difference_zero(draw_positive_pair()); }},
        {"difference small", [] { return difference_small(draw_positive_pair()); }},
        {"difference one", [] { return difference_one(draw_positive_pair()); }},
        {"binheap", [] { return binheap(draw(heaps(0, heap_depth))); }},
        {"coupling", [=] { return coupling(assuming(points_into_itself, draw(indices))); }},
        {"deletion",
         [=] { return deletion(assuming(has_index_within, {draw(list), draw(index)})); }},
        {"distinct", [=] { return distinct(draw(list)); }},
        {"nested lists", [=] { return nested_lists(draw(zeros)); }},
    };
}

}  // namespace challenge
