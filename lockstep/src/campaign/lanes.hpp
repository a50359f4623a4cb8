#pragma once

#include "lockstep/src/campaign/campaign.hpp"
#include "lockstep/src/campaign/triage.hpp"
#include "lockstep/src/support/process_table.hpp"

namespace lockstep::detail {

// Which cases a run has for each of its subjects. Those of `generated` run parallel to the state's
// active segments, which this sets.
class Lanes {
public:
    Lanes(const std::vector<Selected>& selected, const RunSettings& settings, Store& store,
          Triage& triage);

    // Where each enumeration goes on from, and whether it does.
    void steer_enumerations();
    // Probes can miss what a few cases draw. Whether the outcome has made its lane stop
    // enumerating, and sample instead. A proof cannot, so that throws InputError.
    bool gives_up(const Outcome& outcome);

    Segment& segment_of(std::size_t lane) { return state_.segments[state_.active[lane]]; }

    std::vector<Lane> regressions;
    std::vector<Lane> starts;  // examples and seeds
    std::vector<Lane> stored;
    std::vector<std::vector<Choices>> stored_cases;  // of each of those
    std::vector<Lane> generated;
    std::vector<bool> checks_again;        // for each of those: its cases have been counted before
    std::vector<std::size_t> unfollowed;   // those whose guides have yet to see the stored cases
    std::map<std::string, Trials> trials;  // by subject
    const std::uint64_t build = this_build();

private:
    // Both give the lane's segment.
    std::size_t add(const Selected& selected, std::size_t subjects);
    std::size_t sample(std::size_t index);
    // Has the stored cases checked first, and any guide of the lane learn from them.
    void add_stored(const Lane& lane);
    std::optional<Space> space_within_budget(const Lane& lane, std::size_t subjects);

    const RunSettings& settings_;
    Store& store_;
    CampaignState& state_ = store_.state();
    Triage& triage_;
    std::map<std::string, Starts> starts_;  // by subject
    bool imports_any_ = false;
};

}  // namespace lockstep::detail
