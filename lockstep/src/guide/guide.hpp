#pragma once

#include <lockstep/detail/subject_info.hpp>

#include "lockstep/src/choices/tape.hpp"
#include "lockstep/src/guide/corpus.hpp"
#include "lockstep/src/guide/feedback.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

namespace lockstep::detail {

// The first cases are all fresh, and then one in four, so that guidance cannot hide an easy bug.
inline constexpr std::uint64_t first_mutation = 256;
inline constexpr std::uint64_t fresh_period = 4;

using CountsByKey = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
using Penalties = std::map<std::uint64_t, int>;  // by the cause of a lineage

// What one copy of a guide has to tell another.
struct CorpusUpdate {
    std::vector<Entry> entries;
    std::uint64_t cases = 0;  // these three are a worker's
    std::uint64_t since_discovery = 0;
    CountsByKey visits;   // by site
    Penalties penalties;  // all of them
};

// What a user has given a guide to work with.
struct Hints {
    std::vector<std::string> words;
    // Code that tells it nothing makes no case worth keeping. It then edits these.
    enum Kept : std::uint8_t { none, stored_cases, first_cases } kept = none;
};

// Chooses each case from what the earlier ones did. The supervisor has one for each subject, and
// every worker a copy. A case depends only on its index and on that copy, so with one worker a
// search repeats exactly, wherever its batches end.
class Guide {
public:
    // `fresh` gives the cases of an unguided search, by index.
    Guide(const SubjectInfo& info, std::uint64_t seed, std::function<Seeded(std::uint64_t)> fresh,
          Hints hints = {});

    const Corpus& corpus() const { return corpus_; }
    // How many cases it has learnt from, and how many of those did something new.
    std::uint64_t cases() const { return cases_; }
    std::uint64_t discoveries() const { return discoveries_; }
    Edges edges() const;
    // The best for each target.
    Scores scores() const;

    Seeded fresh_case(std::uint64_t index) const { return fresh_(index); }
    bool records_comparisons(std::uint64_t index) const;

    // In a worker, whose tape it gives the choices that the case is to take.
    Seeded case_at(std::uint64_t index) const;
    // From the case that has just passed, or was rejected.
    void learn(std::uint64_t index, bool rejected, bool is_stored = false);
    void begin_batch(CorpusUpdate news);
    CorpusUpdate end_batch();

    // In the supervisor.

    void absorb(CorpusUpdate update);
    // All that a worker lacks if it last had this serial, which is brought up to date.
    CorpusUpdate news_since(std::uint64_t& serial) const;

    // A case of this lineage has failed, so its like become rarer.
    void penalise(const Lineage& lineage);

private:
    const Entry& pick_parent(Random& random) const;
    const Comparison* pick_comparison(const Entry& parent, Random& random) const;
    std::pair<const Entry*, const Comparison*> pick_near_miss(Random& random) const;
    bool is_skipped(std::uint64_t key, Random& random) const;
    Entry entry_for(std::uint64_t index, std::uint32_t rarest_site) const;
    void keep(Entry entry);

    const SubjectInfo& info_;
    std::uint64_t seed_;
    std::function<Seeded(std::uint64_t)> fresh_;
    Hints hints_;
    Corpus corpus_;
    std::uint64_t cases_ = 0;
    std::uint64_t discoveries_ = 0;
    std::uint64_t since_discovery_ = 0;  // in cases
    Penalties penalties_;
    std::size_t most_bytes_ = 0;
    std::vector<SiteScore> site_scores_;
    // As the batch began.
    std::uint64_t first_serial_ = 0;
    std::uint64_t first_cases_ = 0;
    std::vector<std::uint64_t> first_visits_;
};

}  // namespace lockstep::detail
