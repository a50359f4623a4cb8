#pragma once

#include "lockstep/src/guide/guide.hpp"
#include "lockstep/src/support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::detail {

// A guide's corpus as a campaign keeps it. What each case is good for depends on the build, so that
// is learnt anew by every run.
struct StoredCorpus {
    struct Case {
        std::string generator;
        std::uint64_t ordinal = 0;
        std::string choices;

        auto operator<=>(const Case&) const = default;
    };

    std::string subject;
    std::optional<std::string> engine;  // as typed
    std::vector<Case> cases{};
    // For reports.
    Edges edges{};
    Scores scores{};
};

StoredCorpus::Case case_to_store(const SubjectInfo& info, const Choices& choices);
StoredCorpus corpus_to_store(const SubjectInfo& info, const std::optional<std::string>& engine,
                             const Guide& guide);

// What to store in place of `old`. A run that has seen less than an earlier one, as in a build
// without feedback, cannot tell which cases are of use, and so drops none.
StoredCorpus succeeding(const StoredCorpus& old, StoredCorpus fresh, const SubjectInfo& info);

// The subject's cases in all of them, each once, without those of generators that have gone.
std::vector<Choices> cases_for(const SubjectInfo& info, const std::vector<StoredCorpus>& corpora);

void write_corpus(const Path& file, StoredCorpus& corpus);
StoredCorpus read_corpus(const Path& file);

}  // namespace lockstep::detail
