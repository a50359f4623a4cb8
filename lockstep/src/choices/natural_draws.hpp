#pragma once

#include <lockstep/detail/case.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace lockstep::detail {

// Adding it to a signed number keeps the order of the numbers as unsigned ones.
inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

// What one case is like. Each draws its own, since bugs hide at the extremes and not in the
// average.
struct Profile {
    std::size_t scale = 0;      // the length of a long list; 0 in the simplest case
    unsigned most_bits = 0;     // of an integer that is neither uniform nor an edge
    unsigned uniform_odds = 0;  // these are out of 256
    unsigned echo_odds = 0;     // an integer is an earlier one, or near it
    unsigned copy_odds = 0;     // a whole value is an earlier one
    unsigned branch_odds = 0;
    unsigned copy_depth = 0;  // of the values that are copied
    unsigned alphabet = 0;    // a few letters, printable ASCII, anything, or mostly marks
    unsigned first_mark = 0;
    std::uint64_t swarm = 0;  // decides which alternatives are off; with 0, none is
    std::uint64_t ordinal = 0;
    bool is_awkward = false;  // it may have awkward words, odd NaNs and long runs
};

enum class TextKind : std::uint8_t { none, bytes, code_points };

// The value that each draw of a case would take by itself, before a tape records or replaces it. So
// how cases are distributed can change freely, without changing what a stored case means.
class NaturalDraws {
public:
    NaturalDraws() = default;
    explicit NaturalDraws(Random stream) : stream_(stream) {}

    // With `scripted`, each draw takes the stream's next bytes, so that a byte fuzzer can steer it.
    void restart(Random stream, bool scripted) {
        stream_ = stream;
        scripted_ = scripted;
        profile_ = {};
        room_ = 0;
        lists_ = depth_ = 0;
        integers_ = starts_ = texts_ = 0;
        word_ = {};
        faults_.reset();
    }

    Random& stream() { return stream_; }
    // Comes before the first draw. Case 0 is the simplest, and early ones are small.
    void choose_profile(const Seeded& origin);
    // In the middle of a case.
    void change_profile();
    // From 0 to `most`.
    std::uint64_t up_to(std::uint64_t most);

    // Signed ranges come shifted, so that `zero` stands for 0.
    std::uint64_t integer(std::uint64_t low, std::uint64_t high, std::uint64_t zero);
    void remember(std::uint64_t integer) {
        recent_integers_[integers_++ % recent_integers_.size()] = integer;
    }
    bool boolean();
    // As a choice, in which 0 is 'a'.
    std::uint64_t character(std::uint64_t most);
    double real(double low, double high, bool is_float);
    std::size_t alternative(std::span<const unsigned> weights);
    bool branch();
    // `name` is a hash.
    bool fault(std::uint64_t name);
    // An index, and more often one of the last.
    std::size_t recent(std::size_t count);

    // Gives the length that the list should reach.
    std::size_t open_list(std::size_t fewest, std::size_t most, TextKind text);
    // Now and then, a greater one for a run of operations.
    std::optional<std::size_t> long_run(std::size_t fewest, std::size_t most);
    bool wants_item(bool is_short_of_plan);
    void close_list() {
        --lists_;
        word_ = {};
    }
    unsigned open_lists() const { return lists_; }

    // Spans matter only to a case that copies values.
    bool copies_values() const { return profile_.copy_odds > 0; }
    void open_span(const void* label);
    void close_span();

    // Makes values like the last one less likely.
    void vary();

private:
    // A value depends only on the stream's state as it starts, so going back there gives it again.
    struct Start {
        const void* label;
        std::uint64_t state;
    };

    // What is left of an awkward word, and the characters that come before it.
    struct Word {
        std::string_view rest;
        std::size_t delay = 0;
        TextKind kind = TextKind::none;

        char32_t take();
    };
    // The first fault, and then the odds of each later one.
    struct Faults {
        std::uint64_t calls_before;
        unsigned odds = 0;
        std::uint64_t swarm = 0;  // decides which names never fail
    };

    // Out of 256.
    bool chance(unsigned odds);
    template <class T>
    T one_among(std::initializer_list<T> choices);
    std::uint64_t edge_value(std::uint64_t low, std::uint64_t high, std::uint64_t zero);
    std::size_t plan_length(std::size_t fewest, std::size_t most);
    std::size_t plan_word(std::size_t length, std::size_t fewest, std::size_t most, TextKind kind);
    Faults plan_faults();
    double any_nan();

    Random stream_{0};
    Profile profile_;
    bool scripted_ = false;
    std::int64_t room_ = 0;     // for more items and branches
    unsigned lists_ = 0;        // that are open
    unsigned depth_ = 0;        // of open spans
    std::uint64_t resume_ = 0;  // the state after the value that may be a copy
    std::size_t integers_ = 0;
    std::size_t starts_ = 0;
    std::size_t texts_ = 0;
    Word word_;
    std::optional<Faults> faults_;
    std::array<std::uint64_t, 8> recent_integers_{};
    std::array<Start, 8> recent_starts_{};
};

}  // namespace lockstep::detail
