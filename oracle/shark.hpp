#pragma once

#include <lockstep/rules/shark.hpp>

#include <array>
#include <optional>
#include <span>

// The reference for shark: plain arrays, and a function for each sentence of docs/rules.md.

namespace lockstep::shark::oracle {

struct Group {
    int size = 0;
    int rainbows = 0;
    Position anchor{};
};

// Finds the groups of one grid by breadth-first search.
class GroupFinder {
public:
    explicit GroupFinder(const Grid& grid) : grid_(grid) {}

    // The cells of the anchor's colour, and the rainbows, that are connected to it.
    Group search(Position anchor);

    // Whether an earlier search reached this cell.
    bool reached(Position at) const { return reached_by_[index(at)] != 0; }

    // The cells of the latest search.
    std::span<const Position> members() const { return {members_.data(), member_count_}; }

private:
    static std::size_t index(Position at) {
        return static_cast<std::size_t>(at.row) * max_size + static_cast<std::size_t>(at.column);
    }

    static constexpr std::size_t max_cells = std::size_t{max_size} * max_size;

    const Grid& grid_;
    // Searches are numbered, so that a rainbow is free again for the next one without any clean-up.
    std::uint16_t searches_ = 0;
    std::array<std::uint16_t, max_cells> reached_by_{};
    std::array<Position, max_cells> members_;
    std::size_t member_count_ = 0;
};

bool outranks(const Group& one, const Group& other);
std::optional<Group> best_group(const Grid& grid);
void remove(Grid& grid, const Group& group);
void apply_gravity(Grid& grid);
void turn_counter_clockwise(Grid& grid);

template <class Observer>
Answer play(const Case& input, Observer& observe) {
    Grid grid = input.grid;
    int round = 0;
    int score = 0;
    const auto after = [&](Phase phase) {
        observe([&] { return Frame{grid, round, score, phase}; });
    };
    while (const std::optional<Group> group = best_group(grid)) {
        ++round;
        remove(grid, *group);
        score += group->size * group->size;
        after(Phase::removed);
        apply_gravity(grid);
        after(Phase::fell);
        turn_counter_clockwise(grid);
        after(Phase::turned);
        apply_gravity(grid);
        after(Phase::fell_again);
    }
    after(Phase::ended);
    return score;
}

}  // namespace lockstep::shark::oracle
