#pragma once

#include "lockstep/src/search/search.hpp"
#include "lockstep/src/support/files.hpp"

// What a user knows of the inputs already: examples, files and words.
namespace lockstep::detail {

// The tape has room for two choices for each byte.
inline constexpr std::uint64_t most_seed_bytes = 2'000'000;

// The files and words at some paths.
struct StartFiles {
    // Throws InputError. A seed that is too long is left out, with a warning.
    explicit StartFiles(const StartPaths& paths = {});

    std::vector<Path> seeds;
    std::vector<std::string> words;
    std::vector<std::string> warnings;
};

// From LOCKSTEP_SEEDS and LOCKSTEP_DICT.
StartPaths paths_in_environment();

bool takes_files(const Subject& subject);

// Throws InputError if it is too long, or cannot be read.
Given read_seed(const std::string& path);

// For one subject: its own, and those of the whole run that it can take.
struct Starts : StartFiles {
    Starts() = default;
    Starts(const Executor& executor, const StartFiles& for_all);

    bool empty() const { return examples == 0 && seeds.empty() && words.empty(); }
    // Its examples, if the lane has a guide to learn from them, and then its seeds.
    Lane lane_beside(const Lane& lane) const;

    std::size_t examples = 0;
};

// Of such a lane's cases, if some were not all that they might have been.
std::optional<std::string> remark_on_starts(const SubjectInfo& info, const Tally& tally);

}  // namespace lockstep::detail
