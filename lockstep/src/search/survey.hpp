#pragma once

#include "lockstep/src/search/search.hpp"

// Looking at cases without checking any engine. All of these throw Breakdown.
namespace lockstep::detail {

// Shows `visit` the cases in `range` that are not rejected, with the oracle's answers if `solves`.
void for_each_case(Executor executor, const Source& source, Range range, bool solves,
                   const std::function<void(const Outcome&)>& visit);

// A case's text as people read it. One that draws as it runs has to run for all its values to be
// known. Unless it `may_run`, it shows only its arguments.
std::string text_to_read(const Executor& executor, const Input& input, bool may_run);

// What a subject's first few hundred cases say about its generators.
struct Survey {
    std::uint64_t fingerprint = 0;
    std::size_t coverage_points = 0;
    std::optional<std::string> warning{};  // if nearly all are the same
};

// Unless it `generates`, it gives only the coverage points.
Survey survey_generators(Executor executor, bool generates = true);

}  // namespace lockstep::detail
