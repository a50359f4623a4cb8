#include <lockstep/detail/game_info.hpp>

#include <lockstep/detail/checking.hpp>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace lockstep::detail {
namespace {

[[noreturn]] void refuse(const GameInfo& game, const std::string& problem) {
    throw std::invalid_argument("game '" + game.name + "' " + problem);
}

void require_distinct(const GameInfo& game, const char* kind, std::vector<std::string_view> names) {
    std::ranges::sort(names);
    if (const auto twin = std::ranges::adjacent_find(names); twin != names.end()) {
        refuse(game, std::string("has two ") + kind + " named '" + std::string(*twin) + "'");
    }
}

}  // namespace

std::vector<std::string_view> properties_of(const GameInfo& game) {
    std::vector<std::string_view> properties = {property::agreement, property::answer,
                                                property::crash, property::hang, property::memory};
    if (game.is_property) properties.emplace_back(property::assertion);
    properties.insert(properties.end(), game.invariants.begin(), game.invariants.end());
    properties.insert(properties.end(), game.relations.begin(), game.relations.end());
    return properties;
}

void validate(const GameInfo& game) {
    if (game.engines.size() < 2) refuse(game, "has no engine to compare with its oracle");
    if (std::ranges::none_of(game.generators,
                             [](const auto& one) { return one.options.weight > 0; })) {
        refuse(game, "needs a generator with a weight above 0");
    }
    std::vector<std::string_view> engines;
    engines.reserve(game.engines.size());
    for (const auto& engine : game.engines) engines.emplace_back(engine.name);
    require_distinct(game, "engines", std::move(engines));
    require_distinct(game, "properties", properties_of(game));
}

}  // namespace lockstep::detail
