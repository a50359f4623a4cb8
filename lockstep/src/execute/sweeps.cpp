#include "lockstep/src/execute/sweeps.hpp"

#include "lockstep/src/choices/walk.hpp"
#include "lockstep/src/subject/cases.hpp"
#include "lockstep/src/subject/counts.hpp"
#include "lockstep/src/support/units.hpp"

#include <algorithm>

namespace lockstep::detail {
namespace {

// A box must be far quicker than any timeout, and small enough to go through again case by case.
constexpr Seconds box_time{0.001};
constexpr std::uint64_t most_box_cases = 1 << 20;

Box::Side side_of(Int low, Int high) {
    return {static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high - low + 1)};
}

std::uint64_t cases_in(const Box& box) {
    std::uint64_t cases = 1;
    for (const Box::Side& side : box.sides) cases *= side.count;
    return cases;
}

}  // namespace

// The longest run of cases that is a box in the order of ranks. The keys of those ranks lie on both
// sides of the simplest, and a piece stays within one band.
std::vector<Sweeps::Piece> Sweeps::pieces_from(std::uint64_t unit, std::uint64_t most) const {
    const auto& sides = all_.sides;
    Box box;
    std::size_t free = sides.size() - 1;
    std::uint64_t inner = 1;
    for (; free > 0; --free) {
        const auto count = static_cast<std::uint64_t>(count_of(sides[free]));
        if (unit % count != 0 || inner * count > most) break;
        box.sides[free] = side_of(sides[free].low, sides[free].high);
        inner *= count;
        unit /= count;
    }
    const Int rank = unit % count_of(sides[free]);
    const Int end = std::min<Int>(rank + most / inner, count_of(sides[free]));
    Int outermost = 0;
    Int outer = unit / count_of(sides[free]);
    for (std::size_t side = free; side-- > 0; outer /= count_of(sides[side])) {
        outermost = key_at(sides[side], outer % count_of(sides[side]));
        box.sides[side] = side_of(outermost, outermost);
    }
    const KeyRange before = first_keys(sides[free], rank);
    const KeyRange after = first_keys(sides[free], end);
    std::vector<Piece> pieces;
    for (KeyRange keys : {KeyRange{before.high + 1, after.high}, {after.low, before.low - 1}}) {
        while (keys.low <= keys.high) {
            const Int band_end =
                free > 0 ? keys.high + 1 : band_start(sides[0], band_of(sides[0], keys.low) + 1);
            const Int last = std::min(keys.high, band_end - 1);
            box.sides[free] = side_of(keys.low, last);
            pieces.push_back({box, free > 0 ? outermost : keys.low, cases_in(box)});
            keys.low = last + 1;
        }
    }
    return pieces;
}

Result Sweeps::run(const Box& box) const { return run_case(subject_, box, plan_, nullptr); }

std::uint64_t Sweeps::advance(Range range, Tally& tally) {
    const std::uint64_t number = all_.number_at(range.begin);
    std::uint64_t room = range.end - range.begin;
    if (all_.shard.count > 1) room = std::min(room, all_.block - number % all_.block);
    if (range.begin < careful_.end || number % all_.stride != 0 || room < all_.stride)
        return range.begin;
    for (;; size_ /= 2) {
        size_ = std::min(size_, room / all_.stride);
        std::vector<Piece> pieces = pieces_from(number / all_.stride, size_);
        std::uint64_t cases = 0;
        for (const Piece& it : pieces) cases += it.cases;
        const std::uint64_t end = range.begin + cases * all_.stride;
        const auto started = Clock::now();
        beacon->box_end = end;
        const auto unclear = std::ranges::find_if(pieces, [&](Piece& it) {
            it.result = run(it.box);
            return !it.result.swept || (it.result.swept->failed > 0 && !all_.counts_failures);
        });
        const bool is_quick = Clock::now() - started < box_time;
        if (unclear == pieces.end()) {
            for (const Piece& it : pieces) add(it, tally);
            beacon->box_end = 0;
            if (cases == size_)
                size_ = is_quick ? std::min(2 * size_, most_box_cases) : (size_ + 1) / 2;
            return end;
        }
        beacon->box_end = 0;
        if (unclear->result.failed() || unclear->result.swept) doubt_end_ = end;
        size_ = cases;
        if (size_ == 1) return range.begin;
    }
}

// Of the first side's keys.
Int Sweeps::outermost_failure(Piece piece, bool is_first) const {
    Box::Side& side = piece.box.sides[0];
    const std::uint64_t origin = side.first;
    const bool all_fail = piece.result.swept->failed == piece.cases;
    for (Box::Side left = side; left.count > 1;) {
        const std::uint64_t half = left.count / 2;
        side = {is_first ? left.first : left.first + left.count - half, half};
        if (!all_fail && run(piece.box).swept.value_or(Swept()).failed == 0)
            side = {is_first ? left.first + half : left.first, left.count - half};
        left = side;
    }
    return piece.first_key + (side.first - origin);
}

void Sweeps::add(const Piece& piece, Tally& tally) const {
    const Swept& swept = *piece.result.swept;
    tally.cases += piece.cases;
    tally.failed += swept.failed;
    if (!plan_.engines.empty()) add_count(tally.needs, comparison_need, piece.cases);
    Band band{piece.cases, swept.failed, 0, 0, swept.worst_error};
    if (swept.failed > 0) {
        band.first_failed = outermost_failure(piece, true);
        band.last_failed = outermost_failure(piece, false);
    }
    if (all_.banded) add_to_band(tally, *all_.banded, piece.first_key, band);
    if (swept.worst_error <= tally.worst.error) return;
    Int unit = 0;
    for (std::size_t i = 0; const KeyRange& keys : all_.sides) {
        const Int key = keys.low + (swept.worst_at[i++] - static_cast<std::uint64_t>(keys.low));
        unit = unit * count_of(keys) + rank_of(keys, key);
    }
    tally.worst = {swept.worst_error, piece.result.tolerance,
                   Enumerated{all_.numbering, static_cast<std::uint64_t>(unit) * all_.stride}};
}

}  // namespace lockstep::detail
