#include <lockstep/libfuzzer.hpp>
#include <lockstep/programs.hpp>

LOCKSTEP_FUZZ_ENGINES(lockstep::user_games())
