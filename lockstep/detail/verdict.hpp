#pragma once

#include <lockstep/detail/beacon.hpp>
#include <lockstep/detail/case.hpp>
#include <lockstep/detail/subject_info.hpp>
#include <lockstep/detail/tolerance.hpp>
#include <lockstep/picture.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

// What goes into and comes out of running one case.
namespace lockstep::detail {

// What a case can fail. Invariants and relations add their own names.
namespace checks {
inline constexpr const char* agreement = "agreement";  // the same Frames as the oracle
inline constexpr const char* answer = "answer";        // the same final answer
inline constexpr const char* assertion = "assertion";  // in a property's body
inline constexpr const char* crash = "crash";
inline constexpr const char* hang = "hang";
inline constexpr const char* memory = "memory";
inline constexpr const char* none = "none";        // in a plan: only draw the arguments
inline constexpr const char* refusal = "refusal";  // the user's input is at fault
}  // namespace checks

// Whether an engine that fails it gives no answer.
inline bool is_fatal(std::string_view check) {
    return check == checks::crash || check == checks::hang || check == checks::memory;
}

struct Failure {
    Actor actor;
    std::string check;
    std::string message;  // continues the actor's name: "differs from oracle in round 2"
    Picture expected{};   // both are empty unless the plan asked for them
    Picture actual{};
    std::string cause{};  // tells crashes apart: the signal, or the exception's type
};

// Stands for a failure of another process.
struct Relayed {
    Failure failure;
};

// The failure that the exception being handled stands for, by the beacon's actor.
Failure failure_from_exception();

struct Unchecked {
    std::string why{};
};

// Only the code that saw a case run to its end makes one.
struct Passed {};

// It is no case of the subject's, as an assumption or a validator says.
struct Rejected {
    std::string by;
};

struct Failed {
    std::vector<Failure> failures;  // the oracle's first, then by engine, the most telling first
};

// Another run has had this case, or will have it.
struct Repeated {};

// The first is the default, so a path that loses a failure does not make a pass of it.
using Verdict = OneOf<Unchecked, Passed, Rejected, Failed, Repeated>;

struct Result {
    Verdict verdict{};
    std::string answer{};  // the oracle's, if it has given one as text
    double error = -1;     // under this tolerance
    Tolerance tolerance{};
    std::optional<Route> route = std::nullopt;  // of an Enumerated case
    std::optional<Swept> swept = std::nullopt;  // of a Box, unless its cases have to run one by one
    bool has_no_choices = false;                // it was Given, and the domains cannot give it back

    bool passed() const { return verdict.is<Passed>(); }
    bool failed() const { return verdict.is<Failed>(); }
    bool is_checked() const { return passed() || failed(); }
    // For one that is not checked.
    const std::string& excuse() const;
    std::span<const Failure> failures() const;
    // The first that is, or null.
    const Failure* fatal_failure() const;
    void fail(Failure failure);
};

struct CheckPlan {
    std::vector<EngineId> engines;  // compared with the oracle, which always plays
    bool thorough = true;           // also the dear checks: relations, or a sanitizer build
    bool illustrate = false;
    std::string only{};                     // when set, only this and fatal failures are reported
    std::optional<std::uint64_t> number{};  // of the case in its campaign, for the digest
    bool skips_repeats = false;             // of cases that this process has seen pass
};

using Counts = std::vector<std::pair<std::string, std::uint64_t>>;

// The largest error under a tolerance.
struct Worst {
    double error = -1;
    Tolerance tolerance{};
    Case source{};
    std::string text{};  // of that case, once the supervisor has asked for it

    bool exists() const { return error >= 0; }
};

// The enumerated cases whose first choice lies in one part of its range.
struct Band {
    std::uint64_t cases = 0;
    std::uint64_t failed = 0;
    Int first_failed = 0;  // keys
    Int last_failed = 0;
    double worst_error = -1;

    Band& operator+=(const Band& other);
};

// Sums over any number of cases.
struct Tally {
    std::uint64_t cases = 0;  // that were seen to pass or to fail
    std::uint64_t steps = 0;
    std::uint64_t digest = 0;
    std::vector<std::uint64_t> features{};
    std::vector<std::uint64_t> coverage{};  // one bit for each point
    Counts labels{};
    Counts rejections{};  // all the other cases, by their excuse
    // What some case has to do for a pass to mean anything. Each is named by what it means if none
    // has.
    Counts needs{};
    std::uint64_t failed = 0;           // of `cases`
    std::uint64_t repeats = 0;          // which are not among them
    std::uint64_t without_choices = 0;  // Given ones that the domains cannot give back
    Worst worst{};
    std::vector<Band> bands{};

    Tally& operator+=(const Tally& other);
    std::size_t covered() const;
};

}  // namespace lockstep::detail
