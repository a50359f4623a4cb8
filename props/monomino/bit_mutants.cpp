#include "props/monomino/masks.hpp"
#include "props/monomino/moves.hpp"
#include "props/monomino/parts.hpp"

#include <bit>

// The slips typical of bitboards, planted in a small bitboard that is not the one in impl/.

namespace lockstep::monomino {
namespace {

enum class Slip : std::uint8_t { row_wraps, link_left_behind, link_not_cleared, spill };

constexpr std::uint32_t whole_board = lane_mask(0) * 0xf;

class BitMutant {
public:
    BitMutant(Variant variant, Slip slip) : variant_(variant), slip_(slip) {}

    template <class Observer>
    void apply(Block block, Observer& observe) {
        ++now_.block;
        for (const Side side : sides) {
            Board& board = now_.boards[now_.side = side];
            const auto after = [&](Phase phase, std::uint16_t rows) {
                now_.phase = phase;
                now_.rows = rows;
                observe([&] { return now_; });
            };
            land(board, move_on(side, block));
            after(Phase::landed, 0);
            while (const std::uint16_t rows = clear(board)) {
                now_.score += std::popcount(rows);
                after(Phase::cleared, rows);
                fall(board);
                after(Phase::fell, 0);
            }
            after(Phase::finished, discard(board));
        }
    }

    Answer answer() const { return Rules::answer_at(now_); }
    std::uint64_t key(std::size_t side) const { return identity_of(now_.boards[side]); }

private:
    void land(Board& board, BoardMove move) const {
        const int posture = move / lanes;
        std::uint32_t piece = cell_bit(main_row - 1, move % lanes);
        piece |= posture == 1 ? piece >> lanes : posture == 2 ? piece << 1 : 0;
        while ((piece & cells_above(board.tiles)) == 0) piece <<= lanes;
        board.tiles |= piece;
        if (posture == 2 && variant_ == Variant::blocks_fall) board.links |= piece & piece >> 1;
    }

    std::uint16_t clear(Board& board) const {
        const std::uint32_t tiles = board.tiles;
        const std::uint32_t starts = tiles & tiles >> 1 & tiles >> 2 & tiles >> 3 &
                                     (slip_ == Slip::row_wraps ? whole_board : lane_mask(0));
        std::uint16_t rows = 0;
        for (int row = light_row; row <= floor_row; ++row) {
            if ((starts & row_mask(row)) != 0) rows |= static_cast<std::uint16_t>(1 << row);
        }
        board.tiles &= ~rows_mask(rows);
        if (slip_ != Slip::link_not_cleared) board.links &= ~rows_mask(rows);
        return rows;
    }

    std::uint32_t loose_tiles(const Board& board) const {
        if (variant_ == Variant::blocks_fall) {
            const std::uint32_t carried = board.tiles & cells_above(board.tiles);
            const std::uint32_t held = board.links & (carried | carried >> 1);
            return board.tiles & ~carried & ~held & ~(held << 1);
        }
        std::uint32_t loose = 0;
        for (int row = light_row; row < floor_row; ++row) {
            if ((board.tiles & row_mask(row + 1)) == 0) loose |= board.tiles & row_mask(row);
        }
        return loose;
    }

    void fall(Board& board) const {
        while (const std::uint32_t loose = loose_tiles(board)) {
            board.tiles = (board.tiles & ~loose) | loose << lanes;
            if (slip_ == Slip::link_left_behind) continue;
            board.links = (board.links & ~loose) | (board.links & loose) << lanes;
        }
    }

    std::uint16_t discard(Board& board) {
        std::uint16_t rows = 0;
        for (int row = floor_row; (board.tiles & (cell_bit(main_row, 0) - 1)) != 0; --row) {
            if (slip_ == Slip::spill && now_.side == green) {
                now_.boards[blue].tiles |= board.tiles >> (floor_row - light_row) * lanes;
            }
            board = {board.tiles << lanes & whole_board, board.links << lanes & whole_board};
            rows |= static_cast<std::uint16_t>(1 << row);
        }
        return rows;
    }

    Variant variant_;
    Slip slip_;
    Frame now_;
};

}  // namespace

void add_bit_mutants(Game<Rules>& game, Variant variant) {
    const auto add = [&](const char* name, const char* description, Slip slip) {
        game.mutant(name, description, BitMutant(variant, slip));
    };
    add("row-wraps", "four tiles that wrap from one row into the next count as a full row",
        Slip::row_wraps);
    add("green-spills", "rows discarded from green are shifted into the top of blue", Slip::spill);
    if (variant != Variant::blocks_fall) return;
    add("link-left-behind", "a flat domino's link is not moved with its tiles as they fall",
        Slip::link_left_behind);
    add("link-not-cleared", "a flat domino's link outlives its cleared row",
        Slip::link_not_cleared);
}

}  // namespace lockstep::monomino
