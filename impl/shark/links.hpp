#pragma once

#include "impl/shark/direction.hpp"

// Two ways to say which neighbours belong together. Both offer `towards<D>()`, the cells that are
// linked to their neighbour that way, and `grow(cells)`, which adds the cells linked to those.

namespace lockstep::shark::impl {

// Any two neighbours in one set: a colour, with the rainbows.
template <class Plane>
struct Region {
    Plane cells;

    template <Direction D>
    Plane towards() const {
        return cells & cells.template step<opposite<D>>();
    }

    Plane grow(const Plane& from) const {
        const Plane sideways = from | from.template step<east>() | from.template step<west>();
        return (sideways | (from.template step<south>() | from.template step<north>())) & cells;
    }
};

// Neighbours of equal colour. It covers all colours at once, but cannot express a rainbow, which
// joins each of its neighbours without joining them to each other.
template <class Plane>
struct Matches {
    Plane eastward;
    Plane southward;

    template <Direction D>
    Plane towards() const {
        const Plane& forward = vertical<D> ? southward : eastward;
        return ascending<D> ? forward : forward.template slide<opposite<D>>();
    }

    Plane grow(const Plane& from) const {
        const Plane sideways = from | (from & eastward).template slide<east>() |
                               (from.template slide<west>() & eastward);
        return sideways | ((from & southward).template slide<south>() |
                           (from.template slide<north>() & southward));
    }
};

// The cells that are linked towards `D` to one of `cells`.
template <Direction D, class Links, class Plane>
Plane linked_to(const Links& links, const Plane& cells) {
    return links.template towards<D>() & cells.template slide<opposite<D>>();
}

// Everything that is connected to `cells`.
template <class Links, class Plane>
Plane flood(const Links& links, Plane cells) {
    cells = links.grow(links.grow(cells));
    for (;;) {
        const Plane grown = links.grow(cells);
        if (!(grown ^ cells).any()) return cells;
        cells = links.grow(grown);
    }
}

}  // namespace lockstep::shark::impl
