#pragma once

#include "lockstep/src/choices/record.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace lockstep::detail {

// While a tape exists, every draw goes through it: it records each, and may replace it. Its memory
// is shared with the workers that start meanwhile, so a record outlives a crash.
class Tape {
public:
    Tape();
    Tape(const Tape&) = delete;
    Tape& operator=(const Tape&) = delete;
    ~Tape();

    // For the supervisor.

    // From now on, cases take these values. One that does not fit, or is missing, is the simplest.
    void replay(const Values& values);
    bool is_replaying() const;
    // A rejected case keeps the choices that it got to. One that drew without end has none.
    Record record() const;
    // The values of the latest case as C++, if it was asked to show them.
    std::string transcript() const;

    // For whatever draws.

    void begin_case();
    // `natural` is what the generator would have chosen by itself.
    Int choose(Int natural, Int low, Int high, bool is_step = false);
    // Whether a list or a tree grows.
    bool choose_flag(bool natural, bool low, bool high);
    // It starts `back` choices ago, which only the item of a list does.
    void open_span(const void* label, std::size_t back = 0);
    void close_span(bool discarded = false);
    void reject();
    // Replaces the last `erased` bytes.
    void write(std::string_view text, std::size_t erased = 0);

private:
    struct Memory;

    Memory* memory_;
    Tape* outer_;
};

// The innermost, or null.
extern Tape* tape;

}  // namespace lockstep::detail
