# Classic bugs of threads, each beside its right version, for tests/cli/test_threads.py.
if(NOT LOCKSTEP_HAS_SANITIZERS OR CMAKE_BUILD_TYPE STREQUAL Sanitize)
    return()
endif()

add_library(threaded_library SHARED library.cpp)
lockstep_configure(threaded_library)

lockstep_program(threaded ${PROJECT_SOURCE_DIR}/cmake/programs/properties/cli.cpp classics.cpp
    control.cpp)
target_link_libraries(threaded PRIVATE lockstep::cli lockstep::gtest threaded_library)
lockstep_unite(threaded)
lockstep_build_quickly(threaded)
lockstep_control_threads(threaded_library)
