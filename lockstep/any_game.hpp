#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace lockstep {
namespace detail {
class ErasedGame;
}

// A finished Game of any rules. A Game converts to it, so users rarely name it.
class AnyGame {
public:
    explicit AnyGame(std::shared_ptr<const detail::ErasedGame> game) : game_(std::move(game)) {}

    // For the framework's own use.
    const detail::ErasedGame& erased() const { return *game_; }

private:
    std::shared_ptr<const detail::ErasedGame> game_;
};

using Games = std::vector<AnyGame>;

}  // namespace lockstep
