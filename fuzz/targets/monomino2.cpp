#include <lockstep/games.hpp>
#include <lockstep/libfuzzer.hpp>

LOCKSTEP_FUZZ_ENGINES(lockstep::monomino2_game())
