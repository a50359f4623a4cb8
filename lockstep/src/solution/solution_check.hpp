#pragma once

#include "lockstep/src/solution/diagnosis.hpp"
#include "lockstep/src/solution/search.hpp"
#include "lockstep/src/solution/wrong_move.hpp"
#include "lockstep/src/support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// One whole `check`: search, confirm, shrink, explain, save.

namespace lockstep::detail {

struct InquiryOptions {
    std::uint64_t seed = 0;
    Seconds search_time{10};
    std::uint64_t most_cases = UINT64_MAX;
    Seconds shrink_time{20};
    std::uint64_t most_shrink_runs = UINT64_MAX;
    Seconds explain_time{8};
    Path folder = "lockstep-failures";
    std::optional<AnyCase> only_input{};
};

struct Counterexample {
    Witness witness;
    std::size_t original_size = 0;
    std::uint64_t shrink_runs = 0;
    bool shrinking_cut_short = false;
    std::optional<WrongMove> wrong_move{};
    std::optional<Diagnosis> diagnosis{};
    std::vector<std::string> hints{};
    std::optional<Path> saved{};
    bool saving_failed = false;
};

struct Inquiry {
    Verdict verdict = Verdict::pass;
    std::uint64_t seed = 0;
    SearchRecord search{};
    std::optional<Counterexample> counterexample{};
};

// Notes its progress on standard error. When interrupted, it saves the smallest failure so far.
Inquiry inquire(const ErasedGame& game, const Subject& subject, const InquiryOptions& options);

}  // namespace lockstep::detail
