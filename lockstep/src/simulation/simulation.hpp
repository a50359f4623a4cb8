#pragma once

#include <lockstep/any_game.hpp>
#include <lockstep/detail/simulation.hpp>

#include "lockstep/src/subject/catalogue.hpp"

namespace lockstep::detail {

Subjects subjects_of(const Games& games);

// Throws InputError.
const Simulation& require_game(const Games& games, std::string_view name);

}  // namespace lockstep::detail
