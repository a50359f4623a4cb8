#pragma once

#include "lockstep/src/choices/record.hpp"
#include "lockstep/src/support/probes.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// The cases that a guided search keeps: the best one for each thing that a case can be good at.

namespace lockstep::detail {

// A site is an edge, a comparison or a target, numbered in that order.
inline constexpr std::uint32_t first_comparison = edge_slots;
inline constexpr std::uint32_t first_target = first_comparison + comparison_slots;
inline constexpr std::uint32_t site_count = first_target + 4096;

// Something that a case did at a site, and how well.
struct SiteScore {
    // For an edge, the aspect is a bucket of how often it ran.
    enum Aspect : std::uint8_t { bits_alike, low_bits_alike, closeness, times_equal, aspects = 16 };

    std::uint32_t site;
    std::uint8_t aspect;
    std::int64_t score;
};

// Two values that the code compared and found unequal. Numbers are little-endian bytes.
struct Comparison {
    std::uint32_t site = 0;
    Operands kind = Operands::none;
    bool has_constant = false;  // as `other`
    std::string one;
    std::string other;
};

using Scores = std::map<std::string, double>;

inline void keep_highest(Scores& best, const Scores& more) {
    for (const auto& [name, score] : more)
        best[name] = std::max(best.emplace(name, score).first->second, score);
}

struct Entry {
    std::uint64_t index = 0;  // of its case in the search
    Seeded origin;
    Record record;  // not valid if the case was rejected
    std::uint64_t hash = 0;
    std::vector<SiteScore> site_scores;  // those in which it was the best when it was found
    std::vector<Comparison> comparisons;
    Scores scores;                  // by target
    std::uint32_t rarest_site = 0;  // when it was found
};

// Which entries it holds does not depend on those that came and went. So a worker need only report
// the ones that it still has, for another corpus to end up the same.
class Corpus {
public:
    struct Kept : Entry {
        std::uint64_t serial = 0;
        std::size_t bests = 0;  // how many scores it holds the best of
    };

    // Whether a case with that many choices would be the best in this. With `ties`, the equal of a
    // target's best will do, so that a climb can cross level ground.
    bool would_win(const SiteScore& site_score, bool valid, std::size_t choices, bool ties) const;
    // Drops the entries that are no longer the best in anything. True if it has done something new,
    // and not just the same with fewer choices.
    bool add(Entry entry);

    // The oldest first.
    const std::vector<std::unique_ptr<Kept>>& entries() const { return entries_; }
    std::uint64_t latest_serial() const { return serial_; }
    std::vector<const Entry*> best_scorers() const;
    // The accepted case that is the best in it, or null.
    const Entry* holder(std::uint32_t site, std::uint8_t aspect) const {
        return rows_[row_of_[site]].bests[1][aspect].holder;
    }
    bool has_score(std::uint32_t site, std::uint8_t aspect) const;
    // Then it should be offered only cases with a new edge or a better score.
    bool is_full() const;
    std::size_t bytes() const { return bytes_; }

    // How many cases that did not fail have been at each site.
    std::uint64_t visits(std::uint32_t site) const { return rows_[row_of_[site]].visits; }
    std::uint64_t visit(std::uint32_t site, std::uint64_t times = 1) {
        return row_for(site).visits += times;
    }
    std::size_t edge_count() const { return edge_count_; }
    // Those that have been visited.
    const std::vector<std::uint32_t>& sites() const { return sites_; }

private:
    struct Best {
        std::int64_t score = 0;
        Kept* holder = nullptr;
        std::uint32_t size = 0;
    };
    struct Row {
        std::uint64_t visits = 0;
        // Rejected cases compete only with each other, or they would crowd out those that count.
        std::array<std::array<Best, SiteScore::aspects>, 2> bests;
    };

    Row& row_for(std::uint32_t site);
    void release(Kept* holder);

    std::vector<std::uint32_t> row_of_ = std::vector<std::uint32_t>(site_count);
    std::vector<Row> rows_ = {Row()};  // the first stays empty
    std::vector<std::uint32_t> sites_;
    std::vector<std::uint32_t> targets_;
    std::vector<std::unique_ptr<Kept>> entries_;
    std::uint64_t serial_ = 0;
    std::size_t bytes_ = 0;
    std::size_t edge_count_ = 0;
};

}  // namespace lockstep::detail
