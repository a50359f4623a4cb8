#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace lockstep {
namespace detail {
class Simulation;
}

// A finished Game of any rules. A Game converts to it, so users rarely name it.
class AnyGame {
public:
    explicit AnyGame(std::shared_ptr<const detail::Simulation> game) : game_(std::move(game)) {}

    // For the framework's own use.
    const detail::Simulation& simulation() const { return *game_; }

private:
    std::shared_ptr<const detail::Simulation> game_;
};

using Games = std::vector<AnyGame>;

}  // namespace lockstep
