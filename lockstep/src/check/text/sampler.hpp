#pragma once

#include <lockstep/random.hpp>

#include "lockstep/src/check/text/cut.hpp"

#include <functional>

namespace lockstep::detail::text_edits {

// Makes small inputs from a large one, by cutting it at random without asking whether it still
// fails. A bug that needs twenty scattered parts of one input often needs three of another.
class Sampler {
public:
    using Trusts = std::function<bool(const Cut&)>;

    Sampler(std::string original, Trusts trusts)
        : original_(std::move(original)), trusts_(std::move(trusts)) {}

    // Probably legal. Nothing if the trusted cuts did not get it below `tokens`.
    std::optional<std::string> sample(std::size_t tokens);

private:
    // Until nothing has more than `most_items`, and there are fewer than `tokens`.
    std::optional<std::string> reduce(std::string text, std::size_t most_items, std::size_t tokens);

    std::string original_;
    Trusts trusts_;
    std::string extract_;  // of the original, which may be too large to cut for each sample
    std::size_t samples_ = 0;
    Random random_{1};
};

}  // namespace lockstep::detail::text_edits
