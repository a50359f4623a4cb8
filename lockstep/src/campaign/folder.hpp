#pragma once

#include "lockstep/src/campaign/filed_finding.hpp"
#include "lockstep/src/campaign/state.hpp"
#include "lockstep/src/campaign/stored_corpus.hpp"
#include "lockstep/src/support/files.hpp"
#include "lockstep/src/support/posix.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// All that can be read of a campaign's folder. Reading changes nothing, and needs no lock.
struct FolderContents {
    Path path;
    std::optional<CampaignState> state;
    std::vector<FiledFinding> findings;
    std::vector<StoredCorpus> corpora;
    std::vector<std::string> problems;  // one for each file that could not be read
    bool running = false;
};

// A folder that does not exist is empty.
FolderContents read_folder(const Path& path);

// Whether another process has the lock. Its owner must not ask, or it would lose it.
bool is_running(const Path& path);

// Makes the folder if need be. The lock lasts as long as the descriptor, or the process.
// Throws InputError if another process has it.
Descriptor lock_folder(const Path& path);

// A new folder under `campaigns`, named for the time and the seed.
Path make_fresh_folder(std::uint64_t seed);

void write_state(const Path& path, CampaignState& state);
// One that no other finding of the folder has.
Path finding_folder(const FolderContents& contents, const Finding& finding);
Path corpus_file(const Path& path, const StoredCorpus& corpus);

}  // namespace lockstep::detail
