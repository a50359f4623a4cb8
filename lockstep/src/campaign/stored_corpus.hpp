#pragma once

#include "lockstep/src/execute/guide.hpp"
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

    std::string game;
    std::optional<std::string> engine;  // as typed
    std::vector<Case> cases{};
    // For reports.
    Edges edges{};
    Scores scores{};
};

StoredCorpus::Case case_to_store(const GameInfo& game, const Recipe& recipe);
StoredCorpus corpus_to_store(const GameInfo& game, const std::optional<std::string>& engine,
                             const Guide& guide);

// The game's cases in all of them, each once, without those of generators that have gone.
std::vector<Recipe> recipes_for(const GameInfo& game, const std::vector<StoredCorpus>& corpora);

void write_corpus(const Path& file, const StoredCorpus& corpus);
StoredCorpus read_corpus(const Path& file);

}  // namespace lockstep::detail
