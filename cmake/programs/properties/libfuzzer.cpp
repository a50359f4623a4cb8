#include <lockstep/detail/all_properties.hpp>
#include <lockstep/libfuzzer.hpp>

LOCKSTEP_FUZZ_ENGINES(lockstep::detail::all_properties())
