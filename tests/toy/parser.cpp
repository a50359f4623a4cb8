#include <lockstep/libfuzzer.hpp>

#include "tests/toy/toy.hpp"

LOCKSTEP_FUZZ_PARSERS(toy_game())
