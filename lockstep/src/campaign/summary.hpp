#pragma once

#include "lockstep/src/campaign/folder.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// What a guided segment has learnt, over all shards.
struct GuidanceSummary {
    SegmentKey key;
    std::uint64_t edges = 0;
    std::uint64_t entries = 0;
    Seconds quiet_for = Seconds::max();  // since any shard's last news
    Scores scores{};
};

// A segment that goes through every case, over all shards.
struct ProofSummary {
    std::size_t segment;
    std::uint64_t finished_shards = 0;
    bool is_whole = false;  // every shard has got to its end
    bool holds = false;
};

// One campaign, merged from the folders of its shards.
struct Summary {
    std::vector<FolderContents> shards;  // by index, then those without a readable state
    std::optional<std::uint64_t> seed;
    std::uint64_t shard_count = 1;
    std::vector<Segment> segments;        // their `done` ranges are left empty
    std::vector<GuidanceSummary> learnt;  // by the latest runs
    std::vector<ProofSummary> proofs;
    Tally total;                         // without features or coverage, which belong to a subject
    Seconds time{0};                     // the longest shard's
    double rate = 0;                     // cases a second, summed over the shards
    std::vector<FiledFinding> findings;  // the best of each kind, with all its occurrences
    std::vector<Range> missing_shards;
    std::vector<std::string> warnings;
    std::vector<std::string> unchecked;  // subjects of the latest runs that no case has passed
    bool broke_down = false;             // the latest run of some shard did
};

// Throws InputError if the folders are not different shards of one campaign.
Summary summarise(std::vector<FolderContents> folders);

// Lists them, with a warning. A proof that lacks one is then unchecked.
void find_missing_shards(Summary& summary);

// "running", "finished", "stopped", "broken" or "damaged"
const char* shard_status(const FolderContents& shard);

// The features that no case has shown.
std::vector<std::string> never_reached(const Segment& segment);

// The first that is not fixed, or null.
const FiledFinding* finding_of(const Summary& summary, const std::string& subject);

int exit_code_for(const Summary& summary);

}  // namespace lockstep::detail
