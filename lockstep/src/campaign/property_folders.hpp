#pragma once

#include "lockstep/src/campaign/folder.hpp"

// A campaign that a test suite runs has a folder within its own for each property, so that several
// programs can be at work in it at once.
namespace lockstep::detail {

Path property_folder(const Path& campaign, const std::string& subject);

// That of any property which has begun.
std::optional<std::uint64_t> seed_in(const Path& campaign);

// Any campaign's folder, with those of its properties as if they had run one after another. It is
// only for reading.
FolderContents read_campaign(const Path& path);

// The corpora and findings of campaigns, or single findings. Throws InputError unless each path has
// some, and all can be read.
FolderContents read_stored_cases(const std::vector<std::string>& paths);

}  // namespace lockstep::detail
