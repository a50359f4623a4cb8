// A set of the integers 0 to 127 in two words, against std::set, under a list of operations.

#include <lockstep/game.hpp>
#include <lockstep/programs.hpp>

#include <set>

namespace {

using namespace lockstep;

constexpr int limit = 128;
enum Kind : std::uint8_t { insert, erase, next };
const std::vector<std::string_view> kind_names = {"insert", "erase", "next"};

// `insert` and `erase` give the new size. `next` gives the least member from `value` on, or 128.
struct Operation {
    Kind kind = insert;
    int value = 0;
};

struct Rules {
    using Move = Operation;
    using Case = std::vector<Operation>;
    using Answer = int;  // the latest operation's; each one's is compared
    static constexpr const char* move_name = "operation";

    static std::span<const Move> moves(const Case& input) { return input; }
    static Case case_of(std::vector<Move> moves) { return moves; }

    static Case parse(Reader& reader) {
        Case input;
        while (!reader.at_end()) {
            input.push_back({static_cast<Kind>(reader.one_of("an operation", kind_names)),
                             reader.number("a value", 0, limit - 1)});
        }
        return input;
    }

    static std::string print(const Case& input) {
        std::string text;
        for (const auto [kind, value] : input) {
            text.append(kind_names[kind]).append(" ").append(std::to_string(value)) += '\n';
        }
        return text;
    }
};

struct Reference {
    std::set<int> members;
    int result = 0;

    void apply(Operation it) {
        if (it.kind == insert) members.insert(it.value);
        if (it.kind == erase) members.erase(it.value);
        const auto found = members.lower_bound(it.value);
        result = it.kind != next ? static_cast<int>(members.size())
                                 : (found == members.end() ? limit : *found);
    }
    int answer() const { return result; }
    StateKey key() const {
        StateKey key{};
        for (const int member : members) key[member < 64 ? 0 : 1] |= 1ULL << member % 64;
        return key;
    }
};

template <bool LooksInNextWord>
struct Bitset {
    StateKey words{};
    int result = 0;

    void apply(Operation it) {
        std::uint64_t& word = words[it.value < 64 ? 0 : 1];
        const std::uint64_t bit = std::uint64_t{1} << it.value % 64;
        if (it.kind == next) {
            result = it.value / 64 * 64 + std::countr_zero(word & -bit);
            if (it.value < 64 && result == 64) {
                result += LooksInNextWord ? std::countr_zero(words[1]) : 64;
            }
        } else {
            word = it.kind == insert ? word | bit : word & ~bit;
            result = std::popcount(words[0]) + std::popcount(words[1]);
        }
    }
    int answer() const { return result; }
    StateKey key() const { return words; }
};

// Values cluster, so that operations meet each other.
Rules::Case operations(Random& random) {
    const int low = random.between(0, limit - 1);
    const int high = random.size(low, limit - 1);
    Rules::Case input(static_cast<std::size_t>(random.size(1, 1000)));
    for (auto& it : input) it = {random.pick({insert, erase, next}), random.between(low, high)};
    return input;
}

Candidates<Operation> lower_value(Operation it) {
    return shrink::towards(it.value).map([=](int value) { return Operation{it.kind, value}; });
}

}  // namespace

Games lockstep::user_games() {
    // `prove` covers lists of any length over these values, which lie at the words' edges.
    std::vector<Operation> at_edges;
    for (const int value : {0, 1, 62, 63, 64, 65, 126, 127}) {
        for (const Kind kind : {insert, erase, next}) at_edges.push_back({kind, value});
    }
    Game<Rules> game("set", Reference());
    game.engine("bitset", Bitset<true>())
        .mutant("one-word", "`next` gives up at the end of the first word", Bitset<false>())
        .generator("operations", operations)
        .shrinker([](const Rules::Case& input) { return shrink::remove_chunks(input); })
        .shrinker([](const Rules::Case& input) { return shrink::each_element(input, lower_value); })
        .explore(at_edges);
    return {game};
}
