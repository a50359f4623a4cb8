// What an agreement counts as equal, and what its two sides may share.

#include <lockstep/property.hpp>

#include <cmath>
#include <cstdio>
#include <map>
#include <memory>
#include <system_error>
#include <unordered_set>

using namespace lockstep;

namespace {

const auto digit = gen::between(1, 9);

struct Signal : std::vector<double> {
    int rate = 0;
    bool operator==(const Signal&) const = default;
};

// As in a JSON library, a scalar is a range of itself.
struct Node {
    using value_type = Node;
    using allocator_type = void;
    explicit Node(int given) : number(given) {}
    const Node* begin() const { return this; }
    const Node* end() const { return this + 1; }
    bool operator==(const Node&) const = default;
    friend void PrintTo(const Node& it, std::ostream* stream) { *stream << it.number; }
    int number;
};

struct Found {
    int index;
    operator bool() const { return index >= 0; }  // NOLINT(google-explicit-constructor)
};

class Opaque {
public:
    explicit Opaque(double last) : values_{NAN, last} {}
    bool operator==(const Opaque&) const = default;
    friend void PrintTo(const Opaque& /*it*/, std::ostream* stream) { *stream << "opaque"; }

private:
    std::vector<double> values_;
};

struct Token {
    std::string_view text;
    bool operator==(const Token&) const = default;
};

std::string_view in_scratch(int x) {
    static std::string scratch;
    scratch = std::string(20 + static_cast<std::size_t>(x % 2), static_cast<char>('0' + x));
    return scratch;
}

const int* in_cell(int x) {
    static int cell = 0;
    return &(cell = x);
}

struct Link {
    int value;
    std::shared_ptr<Link> next;
    bool operator==(const Link&) const = default;
};

struct Sink {
    int* out;
};
int slot = 0;

using Cells = std::map<int, std::vector<std::shared_ptr<int>>>;
auto setting(int value) {
    return [value](const Cells& cells) {
        for (const auto& [key, row] : cells) {
            for (const auto& cell : row) cell && (*cell = value);
        }
    };
}

auto refusing(int code) {
    return [code](int x) {
        return x > 5 ? throw std::system_error(code, std::generic_category()) : x;
    };
}

std::unordered_multiset<int> counting(int step) {
    std::unordered_multiset<int> all;
    for (int i = 0; i < 60'000; ++i) all.insert((i * step) % 60'000 / 2);
    return all;
}

}  // namespace

LOCKSTEP_AGREE(
    Equal, ByItsOwnEquals, [](int x) { return std::vector{Node(x)}; },
    [](int x) { return std::vector{Node(x)}; }, digit, Tolerance{.absolute = 1});
LOCKSTEP_AGREE(
    Equal, WithinAToleranceUnderItsOwnEquals, [](int x) { return Signal{{1.0, NAN}, x}; },
    [](int x) { return Signal{{1.01, NAN}, x}; }, Tolerance{.absolute = 0.1});
LOCKSTEP_AGREE(
    Equal, ZerosGivenATolerance, [](int) { return 0.0; }, [](int) { return -0.0; }, Tolerance{});
LOCKSTEP_AGREE(
    Equal, IntegersWithinATolerance, [](int x) { return std::pair(x, x); },
    [](int x) { return std::pair(x + 1, x); }, digit, Tolerance{.absolute = 1});
LOCKSTEP_AGREE(
    Equal, ViewsOfScratch, [](int x) { return Token{in_scratch(x)}; },
    [](int x) { return Token{(in_scratch(x + 1), in_scratch(x))}; }, digit);
LOCKSTEP_AGREE(Equal, Cells, setting(1), setting(1));
LOCKSTEP_AGREE(
    Equal, LinksWithEqualsByAddress, [](const Link& it) { return it.next && ++it.next->value; },
    [](const Link& it) { return it.next && ++it.next->value; },
    gen::just(Link{1, std::make_shared<Link>(Link{2, nullptr})}));
LOCKSTEP_AGREE(Equal, ErrorCodes, refusing(EIO), refusing(EIO), digit);
LOCKSTEP_AGREE(
    Large, UnorderedSets, [](int) { return counting(1); }, [](int) { return counting(7); });

LOCKSTEP_AGREE(
    Unequal, BesideItsBase, [](int) { return std::optional(Signal{{}, 1}); },
    [](int) { return std::optional(Signal{{}, 2}); });
LOCKSTEP_AGREE(
    Unequal, BesideItsBaseGivenATolerance, [](int) { return Signal{{NAN}, 1}; },
    [](int) { return Signal{{NAN}, 2}; }, Tolerance{.absolute = 9});
LOCKSTEP_AGREE(
    Unequal, InARangeOfItself, [](int x) { return Node(x); }, [](int x) { return Node(x + 1); },
    digit);
LOCKSTEP_AGREE(
    Unequal, ThoughBothAreTrue, [](int x) { return Found{x}; }, [](int x) { return Found{x + 1}; },
    digit);
LOCKSTEP_AGREE(
    Unequal, BehindANaN, [](int x) { return Opaque(x); }, [](int x) { return Opaque(-x); }, digit);
LOCKSTEP_AGREE(
    Unequal, Zeros, [](int) { return std::vector{0.0}; }, [](int) { return std::vector{-0.0}; });
LOCKSTEP_AGREE(
    Unequal, InSign, [](int x) { return -x; }, [](int x) { return static_cast<char32_t>(-x); },
    digit);
LOCKSTEP_AGREE(
    Unequal, IntegersBesideAReal, [](int x) { return std::pair(std::vector<double>(), x); },
    [](int x) { return std::pair(std::vector<double>(), x + 1); }, digit, Tolerance{.absolute = 1});
LOCKSTEP_AGREE(
    Unequal, ViewsOfScratch, [](int x) { return std::vector{Token{in_scratch(x)}}; },
    [](int x) { return std::vector{Token{in_scratch(x + 2)}}; }, digit);
LOCKSTEP_AGREE(
    Unequal, ViewsUnderItsOwnComparison, in_scratch, [](int x) { return in_scratch(x + 2); }, digit,
    compare_with(std::equal_to()));
LOCKSTEP_AGREE(Unequal, AtOneAddress, in_cell, [](int x) { return in_cell(x + 1); }, digit);
LOCKSTEP_AGREE(Unequal, Cells, setting(1), setting(2));
LOCKSTEP_AGREE(
    Unequal, InAPointerThatTheDomainKeeps, [](const std::shared_ptr<int>& it) { *it = 1; },
    [](const std::shared_ptr<int>& it) { *it = 2; }, gen::just(std::make_shared<int>()));
LOCKSTEP_AGREE(Unequal, ErrorCodes, refusing(EIO), refusing(EPERM), digit);
LOCKSTEP_AGREE(
    Unequal, UnorderedSets, [](int x) { return std::unordered_multiset{x, x, 0}; },
    [](int x) { return std::unordered_multiset{x, 0, 0}; }, digit);

LOCKSTEP_AGREE(
    Unchecked, AsTheyShareAPointer, [](Sink it) { return *it.out = 1, 0; },
    [](Sink it) { return *it.out = 2, 0; }, gen::just(Sink{&slot}));
LOCKSTEP_AGREE(Unchecked, AsBothAlwaysThrow, refusing(EIO), refusing(EIO), gen::just(7));
LOCKSTEP_PROPERTY(Unchecked, AsAnOperationIsNeverEnabled, ()) {
    run_operations(
        {operation("open", [] {}), operation("close", [] {}).when([] { return false; })});
}
