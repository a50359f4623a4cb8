#pragma once

#include "lockstep/src/support/posix.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace lockstep::detail {

// The reading end of a child's stream. However much arrives, it keeps only both ends: the start
// for a human, and the end for the answer after debug text or the report after a crash.
class Capture {
public:
    // Makes the pipe, and returns the end for the child.
    Descriptor open(std::size_t kept_at_each_end);

    // Negative once the stream has ended, which poll() ignores.
    int descriptor() const { return pipe_.get(); }
    std::uint64_t total_bytes() const { return total_; }

    // Never blocks, and reads a bounded amount, so that a flood cannot starve other runs.
    void read_available();

    std::string text() const;
    // Forgets what has arrived so far.
    void clear();

private:
    void keep(std::string_view bytes);

    Descriptor pipe_;
    std::size_t kept_ = 0;
    std::string head_;
    std::string tail_;
    std::uint64_t total_ = 0;
};

}  // namespace lockstep::detail
