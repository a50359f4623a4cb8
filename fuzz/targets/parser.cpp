#include <lockstep/games.hpp>
#include <lockstep/libfuzzer.hpp>

LOCKSTEP_FUZZ_PARSERS(lockstep::builtin_games())
