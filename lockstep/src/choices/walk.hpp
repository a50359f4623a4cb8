#pragma once

#include <lockstep/detail/numbering.hpp>

#include <cstddef>
#include <vector>

namespace lockstep::detail {

inline constexpr std::uint64_t widest_span = std::uint64_t{1} << 62;

inline Int count_of(const KeyRange& keys) { return keys.high - keys.low + 1; }

// Options are ranked from the simplest outwards: 0, 1, -1, 2, -2 and so on.
Int key_at(const KeyRange& keys, Int rank);
Int rank_of(const KeyRange& keys, Int key);

// The first `count` ranks, which always lie together.
KeyRange first_keys(const KeyRange& keys, Int count);

Int key_of(float value);
Int key_of(double value);

// Makes the choices of one Enumerated case. It never throws through the user's code: once the case
// turns out to be of no use, the walk is over, and the rest is drawn as for the simplest case.
class Walk {
public:
    explicit Walk(const Enumerated& which);

    bool is_on() const { return !is_over_; }
    // Whether the case is another index's too, is out of scope, or has met an obstacle.
    bool is_spare() const;
    bool is_sampled() const { return which_.numbering.is_sampled; }
    Route& route() { return route_; }

    Int pick(const KeyRange& keys);
    // `tree` is as for draw_branch().
    std::size_t length(std::size_t fewest, std::size_t most, const void* tree = nullptr);
    bool branch(const void* tree);
    // Each option from `free` on is a preemption, and those count as a size.
    std::size_t switch_among(std::size_t options, std::size_t free);

    void open_span() { spans_.emplace_back(); }
    void close_span() { spans_.pop_back(); }

    // All that can follow is reached by another way too.
    void leave() { is_over_ = true; }
    void refuse(const char* obstacle);

private:
    struct OpenSpan {
        const void* tree = nullptr;  // if it has grown as a node of one

        std::uint64_t branches = 0;  // of the tree, if it is the root
    };

    Int rank_among(const KeyRange& keys);
    bool preempts();
    OpenSpan* root_of(const void* tree);
    void grow(OpenSpan* root, const void* tree);

    Enumerated which_;
    Route route_;
    std::uint64_t bound_;
    std::uint64_t least_size_ = 0;
    std::uint64_t picks_ = 0;
    std::uint64_t preemptions_ = 0;
    std::vector<OpenSpan> spans_;
    bool is_over_ = false;
};

// That of the case in hand, or null.
Walk* current_walk();
void end_walk();

}  // namespace lockstep::detail
