#include "lockstep/src/guide/guide.hpp"

#include <lockstep/detail/beacon.hpp>

#include "lockstep/src/guide/mutation.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::detail {
namespace {

constexpr std::size_t most_kept_choices = 1 << 16;
constexpr std::size_t most_kept_comparisons = 96;
constexpr std::size_t most_penalties = 4096;
constexpr int heaviest_penalty = 10;

std::uint64_t hash_of_choices(const Values& values) {
    std::uint64_t hash = 0;
    for (const Int value : values) hash = combine(hash, static_cast<std::uint64_t>(value));
    return hash;
}

// Roughly in inverse proportion to its size, so that each gets a like share of the time.
const Entry& pick_cheap(std::span<const std::unique_ptr<Corpus::Kept>> entries, Random& random) {
    const auto cost = [](const Entry* it) { return it->record.choices.size() + 32; };
    const Entry* chosen = random.pick(entries).get();
    for (int round = 0; round < 3; ++round) {
        const Entry* const other = random.pick(entries).get();
        if (random.below(cost(other)) < cost(chosen)) chosen = other;
    }
    return *chosen;
}

}  // namespace

Guide::Guide(const SubjectInfo& info, std::uint64_t seed,
             std::function<Seeded(std::uint64_t)> fresh, Hints hints)
    : info_(info), seed_(seed), fresh_(std::move(fresh)), hints_(std::move(hints)) {}

Edges Guide::edges() const {
    Edges edges;
    for (const std::uint32_t site : corpus_.sites()) {
        if (site < first_comparison) edges.push_back(static_cast<std::uint16_t>(site));
    }
    return edges;
}

Scores Guide::scores() const {
    Scores best;
    for (const Entry* const entry : corpus_.best_scorers()) keep_highest(best, entry->scores);
    return best;
}

Seeded Guide::case_at(std::uint64_t index) const {
    Random random(combine(seed_, index));
    const std::uint64_t later = index - std::min(index, first_mutation);
    const bool is_fresh = later % fresh_period == 0;
    if (!records_comparisons(index)) feedback::skip_comparisons();
    if (is_fresh || corpus_.entries().empty()) {
        Seeded origin = fresh_(index - later + later / fresh_period);
        if (!is_fresh) origin.seed = random.bits();
        tape->improvise({}, {origin});
        return origin;
    }
    auto [nearest, comparison] = pick_near_miss(random);
    const Entry& parent = nearest != nullptr ? *nearest : pick_parent(random);
    Lineage lineage{parent.origin, parent.hash};
    lineage.origin.seed = random.bits();
    // What is drawn anew should be small.
    if (!info_.generators[parent.origin.generator].takes_ordinal)
        lineage.origin.ordinal = random.pick({2U, 5U, 12U, 40U});
    if (comparison == nullptr && random.one_in(3)) comparison = pick_comparison(parent, random);
    if (comparison != nullptr) {
        lineage.cause = comparison->site;
        tape->improvise(satisfy(parent.record, *comparison, random), lineage);
    } else if (!hints_.words.empty() && random.one_in(4)) {
        tape->improvise(add_words(parent.record, hints_.words, random), lineage);
    } else {
        const Entry& donor = *random.pick(corpus_.entries());
        tape->improvise(mutate(parent.record, donor.record, random), lineage);
    }
    return lineage.origin;
}

// Comparisons take half of a case's time, so they are recorded less often the longer that nothing
// new has turned up. An edit that gets past one still shows, by its new edge.
bool Guide::records_comparisons(std::uint64_t index) const {
    constexpr std::uint64_t patience = 2048;
    constexpr std::uint64_t longest_period = 16;
    const auto period = std::clamp<std::uint64_t>(since_discovery_ / patience, 1, longest_period);
    return combine(index, seed_) % period == 0;
}

// Of a few entries, the one whose rarest site has been visited least. Its children visit that site,
// so attention moves on by itself.
const Entry& Guide::pick_parent(Random& random) const {
    const auto& entries = corpus_.entries();
    if (random.one_in(4)) {
        const auto best = corpus_.best_scorers();
        const Entry* const scorer = best.empty() ? nullptr : random.pick(best);
        if (scorer != nullptr && !is_skipped(scorer->hash, random)) return *scorer;
    }
    // An entry that has just come closer to something is likely to have a child that does too.
    const std::size_t newest =
        random.one_in(4) ? std::min<std::size_t>(entries.size(), 8) : entries.size();
    const bool wants_valid = !random.one_in(8);
    const auto rank = [&](const Entry& it) {
        return std::pair(wants_valid && !it.record.valid, corpus_.visits(it.rarest_site));
    };
    const Entry* chosen = nullptr;
    int rivals = random.pick({1, 1, 2, 4, 12});
    for (int tries = 0; tries < 24 && rivals > 0; ++tries) {
        const Entry& rival = pick_cheap(std::span(entries).last(newest), random);
        if (is_skipped(rival.hash, random)) continue;
        if (chosen == nullptr || rank(rival) < rank(*chosen)) chosen = &rival;
        if (rival.record.valid || !wants_valid) --rivals;
    }
    return chosen != nullptr ? *chosen : *random.pick(entries);
}

// Half of the time, one that has never come out equal.
const Comparison* Guide::pick_comparison(const Entry& parent, Random& random) const {
    const auto& all = parent.comparisons;
    std::optional<std::size_t> at;
    if (random.one_in(2)) {
        at = pick_where(all.size(), random, [&](std::size_t it) {
            return !corpus_.has_score(all[it].site, SiteScore::times_equal);
        });
    }
    if (!at && !all.empty()) at = random.below(all.size());
    return !at || is_skipped(all[*at].site, random) ? nullptr : &all[*at];
}

// A constant that a recent case missed, in the case that has the most of its bytes right. They may
// have to be guessed one by one, which takes many tries from that one case.
std::pair<const Entry*, const Comparison*> Guide::pick_near_miss(Random& random) const {
    if (!random.one_in(3)) return {};
    const auto& entries = corpus_.entries();
    const auto& all =
        random.pick(std::span(entries).last(std::min<std::size_t>(entries.size(), 16)))
            ->comparisons;
    const auto at = pick_where(all.size(), random, [&](std::size_t it) {
        return all[it].kind == Operands::bytes && all[it].has_constant;
    });
    if (!at || is_skipped(all[*at].site, random)) return {};
    const Entry* const best = corpus_.holder(all[*at].site, SiteScore::bits_alike);
    if (best == nullptr) return {};
    const auto own = std::ranges::find(best->comparisons, all[*at].site, &Comparison::site);
    if (own == best->comparisons.end()) return {};
    return {best, &*own};
}

// Each penalty halves its chances.
bool Guide::is_skipped(std::uint64_t key, Random& random) const {
    return penalties_.contains(key) && !random.one_in(1 << penalties_.at(key));
}

void Guide::penalise(const Lineage& lineage) {
    if (lineage.cause == 0 || penalties_.size() == most_penalties) return;
    penalties_[lineage.cause] = std::min(penalties_[lineage.cause] + 2, heaviest_penalty);
}

void Guide::learn(std::uint64_t index, bool rejected, bool is_stored) {
    ++cases_;
    ++since_discovery_;
    // So a common bug that a lineage meets only now and then does not count against it.
    if (const auto it = penalties_.find(tape->lineage().cause);
        it != penalties_.end() && --it->second == 0)
        penalties_.erase(it);
    feedback::list_site_scores(site_scores_);
    const bool is_early = hints_.kept == Hints::first_cases && index < first_mutation / 8;
    if (hints_.kept != Hints::none && !rejected && (is_stored || is_early)) {
        const auto site =
            first_comparison + hash_of_choices(tape->choices().values) % comparison_slots;
        site_scores_.push_back({static_cast<std::uint32_t>(site), SiteScore::times_equal, 0});
    }
    const std::size_t choices = tape->choices_made();
    const bool is_full = corpus_.is_full();
    const bool ties = index % 8 == 1;  // not always, as each costs an entry
    bool is_wanted = false;
    std::uint32_t rarest_site = 0;
    std::uint64_t fewest_visits = UINT64_MAX;
    std::size_t wins = 0;
    for (const SiteScore& site_score : site_scores_) {
        if (site_score.site < first_comparison) {
            const std::uint64_t visits = corpus_.visit(site_score.site);
            if (visits < fewest_visits)
                std::tie(fewest_visits, rarest_site) = std::pair(visits, site_score.site);
        }
        if (!corpus_.would_win(site_score, !rejected, choices, ties)) continue;
        is_wanted = is_wanted || !is_full || fewest_visits == 1 || site_score.site >= first_target;
        site_scores_[wins++] = site_score;
    }
    const bool is_rare = !is_full && (fewest_visits == 1 || is_stored);
    if (!is_wanted || choices > (is_rare ? 4 : 1) * most_kept_choices) return;
    site_scores_.resize(wins);
    Entry entry = entry_for(index, rarest_site);
    entry.record.valid = !rejected;
    keep(std::move(entry));
}

Entry Guide::entry_for(std::uint64_t index, std::uint32_t rarest_site) const {
    Entry entry{index,        tape->lineage().origin,  tape->record(),     0,
                site_scores_, feedback::comparisons(), feedback::scores(), rarest_site};
    entry.hash = hash_of_choices(entry.record.values());
    // Those that have never come out equal are kept first, and then the latest.
    auto& all = entry.comparisons;
    std::ranges::reverse(all);
    std::ranges::stable_partition(all, [&](const Comparison& it) {
        return !corpus_.has_score(it.site, SiteScore::times_equal);
    });
    all.resize(std::min(all.size(), most_kept_comparisons));
    all.shrink_to_fit();
    return entry;
}

void Guide::keep(Entry entry) {
    if (corpus_.add(std::move(entry))) {
        ++discoveries_;
        since_discovery_ = 0;
    }
    // The corpus must not count against the memory of the code under test.
    const std::size_t before = std::exchange(most_bytes_, std::max(most_bytes_, corpus_.bytes()));
    if (beacon->most_resident != 0) beacon->most_resident += 3 * (most_bytes_ - before);
}

void Guide::begin_batch(CorpusUpdate news) {
    for (Entry& entry : news.entries) keep(std::move(entry));
    penalties_ = std::move(news.penalties);
    first_serial_ = corpus_.latest_serial();
    first_cases_ = cases_;
    first_visits_.clear();
    for (const std::uint32_t site : corpus_.sites()) first_visits_.push_back(corpus_.visits(site));
}

CorpusUpdate Guide::end_batch() {
    CorpusUpdate update{
        news_since(first_serial_).entries, cases_ - first_cases_, since_discovery_, {}, penalties_};
    const auto& sites = corpus_.sites();
    first_visits_.resize(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const std::uint64_t visits = corpus_.visits(sites[i]) - first_visits_[i];
        if (visits > 0) update.visits.emplace_back(sites[i], visits);
    }
    return update;
}

void Guide::absorb(CorpusUpdate update) {
    for (Entry& entry : update.entries) keep(std::move(entry));
    cases_ += update.cases;
    since_discovery_ = update.since_discovery;
    penalties_ = std::move(update.penalties);
    for (const auto& [site, times] : update.visits)
        corpus_.visit(static_cast<std::uint32_t>(site), times);
}

CorpusUpdate Guide::news_since(std::uint64_t& serial) const {
    CorpusUpdate news{{}, 0, 0, {}, penalties_};
    for (const auto& kept : corpus_.entries()) {
        if (kept->serial > serial) news.entries.push_back(*kept);
    }
    serial = corpus_.latest_serial();
    return news;
}

}  // namespace lockstep::detail
