# Builds the examples against this tree, as tests. Each is also a project of its own.

# Their find_package(lockstep) has nothing to do here: the targets exist already.
set(lockstep_DIR ${CMAKE_CURRENT_BINARY_DIR})
file(CONFIGURE OUTPUT lockstep-config.cmake CONTENT "")

# At -O2 they would spend more time compiling than it saves their tests.
add_compile_options(${lockstep_warnings} $<$<CONFIG:Release>:-O1>)
add_subdirectory(life)
add_subdirectory(integer_set)
add_subdirectory(own_shark)
add_subdirectory(planted_bugs)
add_subdirectory(libraries)
add_subdirectory(parser)
add_subdirectory(proofs)
