#pragma once

#include "impl/shark/anchors.hpp"
#include "impl/shark/board.hpp"
#include "impl/shark/direction.hpp"
#include "impl/shark/links.hpp"
#include "impl/shark/seeds.hpp"

#include <array>
#include <cstddef>

// Inlines all that a function calls. With sanitizers that takes minutes to compile.
#ifdef NDEBUG
#define LOCKSTEP_FLATTEN [[gnu::flatten]]
#else
#define LOCKSTEP_FLATTEN
#endif

namespace lockstep::shark::impl {

template <class Plane>
struct Group {
    Plane cells{};
    int size = 0;  // 0 for no group
};

// Finds the group that the rules choose, and fills only groups that could be it.
template <class Plane>
class Search {
public:
    // One copy serves all four views, which keeps the game within the instruction cache.
    [[gnu::noinline]] LOCKSTEP_FLATTEN static Group<Plane> best_group(const Board<Plane>& board,
                                                                      int colours, Direction down) {
        Search search(board, down);
        const bool rainbows_matter = Region<Plane>{search.coloured_}.grow(search.rainbows_).any();
        if (rainbows_matter) {
            search.colour_by_colour(board, static_cast<std::size_t>(colours));
        } else {
            search.all_colours_at_once(board);
        }
        return search.best_;
    }

private:
    Search(const Board<Plane>& board, Direction down)
        : coloured_(board.coloured()), rainbows_(board.rainbows()), down_(down) {}

    void colour_by_colour(const Board<Plane>& board, std::size_t colours) {
        std::array<Region<Plane>, max_colours> regions;
        std::array<Seeds<Plane>, max_colours> seeds;
#pragma GCC unroll 5
        for (std::size_t i = 0; i < max_colours; ++i) {
            if (i == colours) break;
            regions[i] = {board.cells_of(static_cast<int>(i) + 1) | rainbows_};
            seeds[i] = Seeds<Plane>(regions[i]);
        }
        // A rainbow touches a colour, so there is a group, and the loop ends by size 2.
        for (int size = large_group; best_.size <= size; --size) {
            for (std::size_t i = 0; i < colours; ++i) {
                fill_each(regions[i], seeds[i].of_at_least(size));
            }
            if (best_.size == size) break;
        }
    }

    void all_colours_at_once(const Board<Plane>& board) {
        const Matches<Plane> links{board.template same_as_neighbour<east>(),
                                   board.template same_as_neighbour<south>()};
        const Seeds<Plane> seeds(links);
        fill_each(links, seeds.of_at_least(large_group));
        if (best_.size >= large_group) return;
        // Small groups tie by the dozen. Their anchors decide, so only the winner is filled.
        int size = large_group - 1;
        while (!seeds.of_at_least(size).any()) {
            if (--size < smallest_group) return;
        }
        const Plane tied = links.grow(seeds.of_at_least(size));
        const Plane anchor = with_view(down_, [&]<class Seen>(Seen) {
            return last_cell<Seen>(anchors_of_small<Seen>(tied, links));
        });
        best_ = {links.grow(links.grow(links.grow(anchor))), size};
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
        if (lead != 0) return lead > 0;
        return with_view(down_, [&]<class Seen>(Seen) {
            return first_place<Seen>(one & coloured_) > first_place<Seen>(other & coloured_);
        });
    }

    Plane coloured_;
    Plane rainbows_;
    Direction down_;
    Group<Plane> best_;
};

}  // namespace lockstep::shark::impl
