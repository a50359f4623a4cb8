#pragma once

#include <lockstep/detail/verdict.hpp>

#include "lockstep/src/campaign/sealed_file.hpp"
#include "lockstep/src/search/space.hpp"
#include "lockstep/src/support/ranges.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// All that a campaign remembers, other than its findings. See docs/campaign-folder.md.

namespace lockstep::detail {

// Cases with the same key and number are the same case, checked in the same way.
struct SegmentKey {
    std::string subject;
    std::uint64_t generators = 0;       // a fingerprint
    std::optional<std::string> engine;  // as typed, so that shards on different CPUs agree
    bool guided = false;                // and then its cases also depend on those before

    auto operator<=>(const SegmentKey&) const = default;
};

// Of a segment that goes through every case. Its key holds the build and the numbering.
struct Scope {
    bool is_proof = false;    // so it must get to the end
    std::uint64_t limit = 0;  // of the shard's indices
    std::optional<std::uint64_t> up_to{};
    std::uint64_t estimate = 0;       // of the cases of all shards
    std::vector<KeyRange> choices{};  // if every case makes these
    std::optional<KeyRange> banded{};
    bool has_schedule = false;
};

struct Segment {
    SegmentKey key;
    std::vector<std::string> engines;  // those that have run, by their full names
    Ranges done;                       // by index in the shard
    Tally tally;
    std::vector<std::string> features;
    std::string coverage;
    std::uint64_t coverage_points = 0;
    Words words = game_words;
    std::uint64_t build = 0;  // of the program that last checked a case
    // If it is guided.
    std::uint64_t edges = 0;
    Seconds last_news{0};  // in the campaign's running time

    std::optional<Scope> scope{};

    void note_engine(const std::string& name);
    void restart() {
        done = {};
        tally = {};
    }
    bool is_exhausted() const { return scope && done.first_gap(scope->limit).empty(); }
};

// The totals at one moment of the campaign's running time.
struct Moment {
    Seconds time{0};
    std::uint64_t cases = 0;
    std::map<std::string, std::uint64_t> covered;  // by subject
    std::map<std::string, std::uint64_t> edges{};
};

struct CampaignState {
    std::uint64_t seed = 0;
    Shard shard;
    Seconds time{0};
    std::vector<Segment> segments;
    // What the latest run was asked to do.
    std::vector<std::size_t> active;  // segments
    bool takes_all = false;           // no subject was named, so any that is added belongs too
    std::optional<std::uint64_t> wanted_cases;
    // And how it went.
    std::vector<std::string> warnings;
    std::optional<std::string> breakdown;  // the error that ended it

    std::map<std::string, std::uint64_t> occurrences;  // by the finding's name
    std::vector<Moment> history;

    std::uint64_t cases() const;
    // Whether this shard has done all that the latest run was asked to.
    bool complete() const;
    Moment moment() const;
};

// The index of the segment that has this subject's cases, which is new if need be. `typed` is
// --engine.
std::size_t open_segment(CampaignState& state, const Executor& executor,
                         const std::vector<EngineId>& engines,
                         const std::optional<std::string>& typed, bool guided);

// The same for every case of a space. What has passed in another build counts for nothing.
std::size_t open_segment(CampaignState& state, const Lane& lane, const Space& space, bool is_proof,
                         std::uint64_t build);

// Forgets those of that kind which have nothing to say of this build.
void drop_stale_scopes(CampaignState& state, std::uint64_t build);

void describe_state(const Keys& keys, CampaignState& state);

}  // namespace lockstep::detail
