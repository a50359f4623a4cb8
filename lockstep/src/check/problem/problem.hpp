#pragma once

#include "lockstep/src/check/problem/generator.hpp"
#include "lockstep/src/check/programs/program_under_test.hpp"
#include "lockstep/src/search/shrinking.hpp"

#include <map>
#include <optional>

namespace lockstep::detail {

// Why an input was not checked.
inline constexpr const char* slow_reference = "the reference was too slow";

struct ProblemInput {
    std::string text;
    std::optional<Generated> origin{};  // its output has been moved to the text
};

// A problem that outside programs define: a case is a text, the reference is its oracle,
// and the validator says which texts are cases. They all run from the worker.
class Problem final : public Subject {
public:
    Problem(std::optional<Helper> reference, std::optional<Helper> generator,
            std::optional<Helper> validator, Seconds patience);

    // Each input is a file with its answer beside it, if it has one. Throws InputError for one that
    // is illegal or that nothing can answer, and HelperFailure if the reference is wrong on one.
    std::vector<Input> add_samples(const std::vector<Path>& files, const ProgramUnderTest& judge);

    const std::optional<Helper>& reference() const { return reference_; }
    // Whether different seeds give its generator's same input.
    bool ignores_seed() const;
    // Workers that start from now on give the reference at least this long.
    void allow_reference(Seconds time) const { patience_ = std::max(patience_, time); }
    // Throws HelperFailure unless `answer` is the one that the finding has.
    void require_steady_reference(const Finding& finding, const std::string& answer,
                                  double tolerance) const;

    const SubjectInfo& info() const override { return info_; }
    Case parse(Reader& reader) const override {
        return Built{ProblemInput{std::string(reader.rest())}};
    }
    Case build(const Case& drawn) const override;
    // It passes if it is legal, and has an answer or needs none.
    Result run(const Case& built, const CheckPlan& plan, Tally* tally) const override;
    Input describe(const Case& built) const override;

    // Uses each way that is sure to keep the input legal: the generator's other inputs, edits of
    // its draws, and edits of the text that the validator accepts.
    void shrink(Shrinker& shrinker, std::uint64_t seed, std::size_t jobs) const;
    // What would let a failing input shrink further, if anything.
    std::optional<std::string> shrinking_advice() const;

private:
    // With `adapts`, the wait depends on how earlier inputs went.
    RunResult ask_reference(const std::string& input, bool adapts = false) const;
    Verdict screen(const ProblemInput& input) const;
    void hold_reference_to_samples(const ProgramUnderTest& judge) const;

    SubjectInfo info_;
    std::optional<Helper> reference_;
    // A brute force cannot answer every input, and waiting for it must not use up the search.
    mutable Seconds patience_;                 // it grows to the reference's own limit at most
    mutable std::size_t too_long_ = SIZE_MAX;  // the shortest input that it was too slow on
    mutable int misses_ = 0;                   // in a row
    std::optional<Generator> generator_;
    std::optional<Helper> validator_;
    struct Sample {
        Path file;
        std::string answer;
    };
    std::map<std::string, Sample> samples_;  // by their text
};

}  // namespace lockstep::detail
