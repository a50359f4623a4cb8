#include "props/shark/grids.hpp"
#include "props/shark/mutant.hpp"

#include <bitset>

// The slips typical of bitboards, planted in a small flood fill that is not the one in impl/.

namespace lockstep::shark {
namespace {

enum class Slip : std::uint8_t {
    wraps,
    lost_carry,
    mask_at_20,
    stops_early,
    pass_limit,
    lost_plane
};

// Cell (r, c) is bit rN + c.
using Plane = std::bitset<std::size_t{max_size} * max_size>;

class Filler {
public:
    Filler(const Grid& grid, Slip slip)
        : grid_(grid), slip_(slip), size_(static_cast<std::size_t>(grid.size())) {
        each_position(grid.size(), [&](Position at) {
            if (grid[at] >= rainbow) planes_[plane_of(grid[at])].set(bit(at));
            const bool masked_out = slip == Slip::mask_at_20 && at.row == max_size - 1;
            from_left_[bit(at)] = (at.column > 0 || slip == Slip::wraps) &&
                                  (slip != Slip::lost_carry || bit(at) % 64 != 0);
            from_right_[bit(at)] = at.column + 1 < grid.size();
            from_above_[bit(at)] = !masked_out;
        });
    }

    Cells fill(Position anchor) const {
        const Plane open = planes_[plane_of(grid_[anchor])] | planes_[rainbow];
        Plane previous = Plane().set(bit(anchor));
        Plane reached = previous;
        for (std::size_t pass = 0; slip_ != Slip::pass_limit || pass < 2 * size_; ++pass) {
            const Plane grown =
                (reached | (reached << 1 & from_left_) | (reached >> 1 & from_right_) |
                 (reached << size_ & from_above_) | reached >> size_) &
                open;
            if (grown == reached) break;
            previous = std::exchange(reached, grown);
        }
        return cells_of(slip_ == Slip::stops_early ? previous : reached);
    }

private:
    std::size_t bit(Position at) const {
        return static_cast<std::size_t>(at.row) * size_ + static_cast<std::size_t>(at.column);
    }

    std::size_t plane_of(Cell cell) const {
        return static_cast<std::size_t>(slip_ == Slip::lost_plane && cell == 5 ? 1 : cell);
    }

    Cells cells_of(const Plane& plane) const {
        Cells cells;
        const std::size_t count = plane.count();
        for (std::size_t i = 0; cells.size() < count; ++i) {
            if (plane[i])
                cells.push_back({static_cast<int>(i / size_), static_cast<int>(i % size_)});
        }
        return cells;
    }

    const Grid& grid_;
    Slip slip_;
    std::size_t size_;
    std::array<Plane, max_colours + 1> planes_;
    // The cells that a fill may enter from each side.
    Plane from_left_;
    Plane from_right_;
    Plane from_above_;
};

template <Slip Planted>
Components fill_with(const Grid& grid) {
    const Filler filler(grid, Planted);
    return find_components_by(grid, [&](Position anchor) { return filler.fill(anchor); });
}

}  // namespace

void add_bit_mutants(Game<Rules>& game) {
    add_mutant(game, "shift-wraps", "a shift wraps from the end of a row to the start of the next",
               {.find = fill_with<Slip::wraps>});
    add_mutant(game, "lost-carry", "a shift loses the carry from one 64-bit word to the next",
               {.find = fill_with<Slip::lost_carry>});
    add_mutant(game, "mask-at-20", "a mask keeps fills out of the last row, only when N is 20",
               {.find = fill_with<Slip::mask_at_20>});
    add_mutant(game, "fill-stops-early", "a flood fill stops one pass early",
               {.find = fill_with<Slip::stops_early>});
    add_mutant(game, "fill-pass-limit",
               "a flood fill stops after 2N passes, too few for a winding group",
               {.find = fill_with<Slip::pass_limit>});
    add_mutant(game, "lost-plane", "colours are compared in two bits, so 5 and 1 look alike",
               {.find = fill_with<Slip::lost_plane>});
}

}  // namespace lockstep::shark
