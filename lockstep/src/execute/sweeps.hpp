#pragma once

#include "lockstep/src/execute/enumeration.hpp"

namespace lockstep::detail {

// Checks an enumeration's cases by the Box. A box in which anything happens is halved until one
// case is left, which then has to run as any other does.
class Sweeps {
public:
    // The cases in `careful` all run one by one. With `must_fail`, one of them has just crashed.
    Sweeps(const Subject& subject, const Enumeration& all, const CheckPlan& plan, Range careful,
           bool must_fail)
        : subject_(subject),
          all_(all),
          plan_(plan),
          careful_(careful),
          doubt_end_(must_fail ? careful.end : 0) {}

    // Adds some cases from the start of the range to the tally, and gives the index after them. It
    // takes none if the first has to run by itself.
    std::uint64_t advance(Range range, Tally& tally);

    // Whether a failure that was seen in a box has yet to show in a case.
    bool is_in_doubt() const { return doubt_end_ != 0; }
    // Whether it should have shown before this index.
    bool has_missed(std::uint64_t index) const { return is_in_doubt() && index >= doubt_end_; }
    void end_doubt() { doubt_end_ = 0; }

private:
    struct Piece {
        Box box;
        Int first_key;
        std::uint64_t cases;
        Result result{};
    };

    std::vector<Piece> pieces_from(std::uint64_t unit, std::uint64_t most) const;
    Result run(const Box& box) const;
    Int outermost_failure(Piece piece, bool is_first) const;
    void add(const Piece& piece, Tally& tally) const;

    const Subject& subject_;
    const Enumeration& all_;
    const CheckPlan& plan_;
    Range careful_;
    std::uint64_t doubt_end_;
    std::uint64_t size_ = 1;  // in cases
};

}  // namespace lockstep::detail
