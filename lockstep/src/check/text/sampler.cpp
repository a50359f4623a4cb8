#include "lockstep/src/check/text/sampler.hpp"

#include <algorithm>

namespace lockstep::detail::text_edits {

std::optional<std::string> Sampler::sample(std::size_t tokens) {
    constexpr std::size_t samples_of_an_extract = 32;
    constexpr std::size_t items_in_an_extract = 100;
    constexpr std::size_t tokens_in_an_extract = 1000;
    if (samples_++ % samples_of_an_extract == 0) {
        extract_ = reduce(original_, items_in_an_extract, tokens_in_an_extract).value_or("");
    }
    const auto most_items = static_cast<std::size_t>(
        random_.size(2, static_cast<int>(std::clamp<std::size_t>(tokens / 2, 2, 48))));
    return reduce(extract_, most_items, tokens);
}

std::optional<std::string> Sampler::reduce(std::string text, std::size_t most_items,
                                           std::size_t tokens) {
    constexpr int most_steps = 16;
    std::size_t parsed = 0;
    std::size_t allowance = 10'000;
    for (int step = 0; step < most_steps && !text.empty(); ++step) {
        const Document document(std::move(text));
        std::vector<Cut> cuts = guess_cuts(document);
        std::erase_if(cuts, [&](const Cut& it) { return it.items < 2 || !trusts_(it); });
        const auto is_short = [&](const Cut& it) { return it.items <= most_items; };
        if (!std::ranges::all_of(cuts, is_short)) {
            std::erase_if(cuts, is_short);
        } else if (document.tokens.size() < tokens) {
            return document.text;
        }
        // A large input that stays large would cost as much at every step.
        parsed += document.tokens.size();
        if (step == 0) allowance += 3 * parsed;
        if (cuts.empty() || parsed > allowance) break;
        const Cut& cut = random_.pick(cuts);
        const std::size_t most = std::min(most_items, cut.items - 1);
        const std::size_t kept = most - random_.below(most - most / 2);
        text =
            apply(document, cut, cut.all_but(document, kept, random_.below(cut.items - kept + 1)));
    }
    return std::nullopt;
}

}  // namespace lockstep::detail::text_edits
