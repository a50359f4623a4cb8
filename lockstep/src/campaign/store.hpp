#pragma once

#include "lockstep/src/campaign/folder.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lockstep::detail {

// What the user said of a campaign's identity. Whatever is left out comes from the folder.
struct CampaignIdentity {
    std::optional<Path> folder;
    std::optional<std::uint64_t> seed;
    std::optional<Shard> shard;
    bool is_proof = false;  // then it needs no seed, and without a folder nothing is saved
};

// A campaign's folder, locked by this process. A write that fails is noted and not thrown, so that
// the campaign can still shrink and print what it has found.
class Store {
public:
    // Throws InputError, having changed nothing, unless the folder is new or can be resumed.
    explicit Store(const CampaignIdentity& identity);

    const FolderContents& contents() const { return contents_; }
    CampaignState& state() { return *contents_.state; }
    std::vector<FiledFinding>& findings() { return contents_.findings; }
    // One that is not fixed.
    bool has_finding(const std::string& subject) const;
    bool resumed() const { return resumed_; }

    // Counts the time since the last call, and saves the state if a second has passed.
    void keep_time();
    // Leaves the time since the last call out of the campaign's.
    void skip_time() { counted_ = Clock::now(); }

    // Says it, and keeps it for reports.
    void warn(const std::string& warning);

    void save_state();
    void save(FiledFinding& filed);
    void save(StoredCorpus corpus);
    const std::optional<std::string>& disk_error() const { return disk_error_; }

private:
    bool attempt(const std::function<void()>& write);

    Descriptor lock_;
    FolderContents contents_;
    bool resumed_ = false;
    Clock::time_point counted_ = Clock::now();
    Clock::time_point saved_ = Clock::now();
    std::optional<std::string> disk_error_;
};

}  // namespace lockstep::detail
