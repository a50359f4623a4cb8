#pragma once

#include "impl/shark/board.hpp"
#include "impl/shark/direction.hpp"
#include "impl/shark/links.hpp"
#include "impl/shark/seeds.hpp"

#include <array>

namespace lockstep::shark::impl {

template <class Plane>
struct Group {
    Plane cells{};
    int size = 0;  // 0 for no group
};

// The cells of a set that lie farthest towards `D`.
template <Direction D, class Plane>
Plane farthest(const Plane& cells) {
    return cells & Plane::template line<D>(cells.template farthest_line<D>());
}

// Finds the group that the rules choose.
template <class Plane, Direction Down>
class Search {
public:
    static Group<Plane> best_group(const Board<Plane>& board) {
        Search search(board);
        const Region<Plane> colours{search.coloured_};
        if (colours.grow(search.rainbows_).any()) {
            search.colour_by_colour(board);
        } else {
            search.all_colours(board);
        }
        return search.best_;
    }

private:
    using Is = View<Down>;

    explicit Search(const Board<Plane>& board)
        : coloured_(board.coloured()), rainbows_(board.rainbows()) {}

    void colour_by_colour(const Board<Plane>& board) {
        const std::array<Region<Plane>, max_colours> regions = {{
            {board.template cells_of<1>() | rainbows_},
            {board.template cells_of<2>() | rainbows_},
            {board.template cells_of<3>() | rainbows_},
            {board.template cells_of<4>() | rainbows_},
            {board.template cells_of<5>() | rainbows_},
        }};
        std::array<Seeds<Plane>, max_colours> seeds;
        for (std::size_t i = 0; i < max_colours; ++i) seeds[i] = Seeds<Plane>::of(regions[i]);
        int size = 5;
        for (auto level :
             {&Seeds<Plane>::five, &Seeds<Plane>::four, &Seeds<Plane>::three, &Seeds<Plane>::two}) {
            for (std::size_t i = 0; i < max_colours; ++i) fill_each(regions[i], seeds[i].*level);
            if (best_.size >= size--) return;
        }
    }

    void all_colours(const Board<Plane>& board) {
        const Matches<Plane> links{board.template same_as_neighbour<east>() & coloured_,
                                   board.template same_as_neighbour<south>() & coloured_};
        const auto seeds = Seeds<Plane>::of(links);
        fill_each(links, seeds.five);
        if (best_.size >= 5) return;
        if (seeds.four.any()) {
            best_ = {last_small_group(links, links.grow(seeds.four)), 4};
        } else if (seeds.three.any()) {
            best_ = {last_small_group(links, links.grow(seeds.three)), 3};
        } else if (seeds.two.any()) {
            best_ = {last_small_group(links, seeds.two), 2};
        }
    }

    static Plane last_small_group(const Matches<Plane>& links, const Plane& groups) {
        const Plane hanging = links.template towards<Is::up>();
        const Plane near = hanging | linked_to<Is::right>(links, hanging);
        const Plane low = hanging | linked_to<Is::right>(links, near);
        const Plane anchors = groups - (low | links.template towards<Is::left>());
        const Plane last = farthest<Is::right>(farthest<Is::down>(anchors));
        return links.grow(links.grow(links.grow(last)));
    }

    template <class Links>
    void fill_each(const Links& links, Plane seeds) {
        while (seeds.any()) {
            const Plane cells = flood(links, seeds.one_cell());
            seeds = seeds - cells;
            const int size = cells.count();
            if (size < best_.size || !(cells & coloured_).any()) continue;
            if (size > best_.size || wins_tie(cells, best_.cells)) best_ = {cells, size};
        }
    }

    bool wins_tie(const Plane& one, const Plane& other) const {
        const int lead = (one & rainbows_).count() - (other & rainbows_).count();
        return lead != 0 ? lead > 0 : anchor_rank(one) > anchor_rank(other);
    }

    int anchor_rank(const Plane& group) const {
        const Plane cells = group & coloured_;
        const int row = cells.template farthest_line<Is::up>();
        const int column = farthest<Is::up>(cells).template farthest_line<Is::left>();
        return (ascending<Is::down> ? row : -row) * Plane::side +
               (ascending<Is::right> ? column : -column);
    }

    Plane coloured_;
    Plane rainbows_;
    Group<Plane> best_;
};

}  // namespace lockstep::shark::impl
