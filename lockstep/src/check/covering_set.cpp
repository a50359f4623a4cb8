#include "lockstep/src/check/small_cases.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace lockstep::detail {
namespace {

using Traits = std::vector<int>;

constexpr std::size_t most_traits = 24;
constexpr std::size_t trait_values = 16;

// Which values each three traits have had together.
class Combinations {
public:
    std::size_t count_new(const Traits& traits) {
        std::size_t count = 0;
        each(traits, [&](std::uint8_t& seen) { count += seen ^ 1U; });
        return count;
    }
    void add(const Traits& traits) {
        each(traits, [](std::uint8_t& seen) { seen = 1; });
    }

private:
    template <class Visit>
    void each(const Traits& traits, const Visit& visit) {
        constexpr std::size_t side = most_traits * trait_values;
        const auto index = [&](std::size_t i) {
            return i * trait_values + static_cast<std::size_t>(traits[i]);
        };
        for (std::size_t i = 0; i < traits.size(); ++i) {
            for (std::size_t j = i + 1; j < traits.size(); ++j) {
                std::vector<std::uint8_t>& thirds = seen_[index(i) * side + index(j)];
                thirds.resize(side);
                for (std::size_t k = j; k < traits.size(); ++k) visit(thirds[index(k)]);
            }
        }
    }

    std::vector<std::vector<std::uint8_t>> seen_{most_traits * trait_values * most_traits *
                                                 trait_values};
};

// The shortest case that has each list of traits.
std::vector<std::pair<Traits, Input>> candidates(const Simulation& game, std::uint64_t seed,
                                                 Seconds time) {
    constexpr std::size_t cases_played = 50'000;
    std::map<Traits, Input> shortest;
    for_each_small_case(game, seed, cases_played, time, [&](const Case& built, Input input) {
        const Traits traits = game.traits(built);
        const auto fits = [](int it) { return it >= 0 && it < static_cast<int>(trait_values); };
        if (traits.size() > most_traits || !std::ranges::all_of(traits, fits)) {
            throw std::out_of_range("there may be up to 24 traits, each from 0 to 15");
        }
        Input& best = shortest[traits];
        if (best.text.empty() || input.text.size() < best.text.size()) best = std::move(input);
    });
    return {shortest.begin(), shortest.end()};
}

}  // namespace

std::vector<Input> covering_set(const Simulation& game, const Executor& oracle, std::uint64_t seed,
                                Seconds time) {
    constexpr std::size_t most_chosen = 600;
    return contain(oracle, [&] {
        const auto all = candidates(game, seed, time);
        // A case can only lose worth, so one whose old worth is not the highest need not be
        // weighed.
        std::priority_queue<std::pair<std::size_t, std::size_t>> by_worth;
        for (std::size_t i = 0; i < all.size(); ++i) by_worth.emplace(SIZE_MAX, i);
        Combinations covered;
        std::vector<Input> chosen;
        while (!by_worth.empty() && chosen.size() < most_chosen) {
            const std::size_t index = by_worth.top().second;
            by_worth.pop();
            const std::size_t worth = covered.count_new(all[index].first);
            if (worth == 0) continue;
            // Nearly the best will do, and saves most of the weighing.
            if (!by_worth.empty() && worth + worth / 8 < by_worth.top().first) {
                by_worth.emplace(worth, index);
                continue;
            }
            covered.add(all[index].first);
            chosen.push_back(all[index].second);
        }
        return chosen;
    });
}

}  // namespace lockstep::detail
