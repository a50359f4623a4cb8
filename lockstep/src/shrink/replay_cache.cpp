#include "lockstep/src/shrink/replay_cache.hpp"

#include <lockstep/detail/hash.hpp>

namespace lockstep::detail {
namespace {

// Together they keep the cache to about 30 MB.
constexpr std::size_t most_cached_choices = 200'000;
constexpr std::size_t most_cached_prefixes = 100'000;
constexpr std::size_t longest_cached_prefix = 256;

std::uint64_t hash_after(std::uint64_t hash, Int value) {
    return mix(hash + golden_ratio + mix(static_cast<std::uint64_t>(value))) + (value < 0 ? 1 : 0);
}

std::uint64_t hash_of_values(const Values& values) {
    std::uint64_t hash = 0;
    for (const Int value : values) hash = hash_after(hash, value);
    return hash;
}

}  // namespace

std::optional<ReplayCache::Entry> ReplayCache::find(const Values& values) const {
    auto found = records_.find(hash_of_values(values));
    if (found == records_.end()) {
        if (const auto hash = hash_as_drawn(values)) found = records_.find(*hash);
    }
    if (found == records_.end()) return std::nullopt;
    return found->second;
}

void ReplayCache::add(const Values& values, const Entry& record) {
    choices_kept_ += record->choices.size();
    if (choices_kept_ > most_cached_choices) {
        for (auto& entry : records_) entry.second = nullptr;
        choices_kept_ = record->choices.size();
    }
    records_[hash_of_values(values)] = record;
    if (record->choices.empty()) return;  // it may have drawn without end

    if (next_draws_.size() > most_cached_prefixes) next_draws_.clear();
    const bool is_short = record->choices.size() <= longest_cached_prefix;
    std::uint64_t hash = 0;
    for (const Choice& choice : record->choices) {
        if (is_short) next_draws_.try_emplace(hash, choice);
        hash = hash_after(hash, choice.value);
    }
    records_[hash] = record;
}

// Follows the known draws as a tape would, for as long as they last.
std::optional<std::uint64_t> ReplayCache::hash_as_drawn(const Values& values) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i <= longest_cached_prefix; ++i) {
        const auto next = next_draws_.find(hash);
        if (next == next_draws_.end()) return i == 0 ? std::nullopt : std::optional(hash);
        const Choice& draw = next->second;
        const bool fits = i < values.size() && draw.allows(values[i]);
        hash = hash_after(hash, fits ? values[i] : draw.simplest());
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
