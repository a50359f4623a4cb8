file(GLOB regression_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fuzz/regressions/*/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${regression_files})
foreach(file IN LISTS regression_files)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME game)
    file(READ ${file} text)
    string(APPEND regression_entries "        {\"${game}\", R\"case(${text})case\"},\n")
endforeach()
configure_file(regressions.cpp.in regressions.cpp @ONLY)

lockstep_library(games
    ${CMAKE_CURRENT_BINARY_DIR}/regressions.cpp
    games.cpp
    monomino/bit_mutants.cpp
    monomino/features.cpp
    monomino/generators.cpp
    monomino/invariants.cpp
    monomino/proof.cpp
    monomino/relations.cpp
    monomino/rule_mutants.cpp
    monomino/shrinkers.cpp
    monomino/state_graph.cpp
    monomino/tour.cpp
    monomino/traits.cpp
    monomino/workloads.cpp
    shark/bit_mutants.cpp
    shark/directed.cpp
    shark/extremes.cpp
    shark/families.cpp
    shark/features.cpp
    shark/generators.cpp
    shark/invariants.cpp
    shark/mutant.cpp
    shark/relations.cpp
    shark/rule_mutants.cpp
    shark/shrinkers.cpp
    shark/survey.cpp
    shark/traits.cpp
    shark/workloads.cpp)
lockstep_unite(lockstep_games monomino shark)
target_include_directories(lockstep_games PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lockstep_games PUBLIC lockstep::rules PRIVATE lockstep::oracle lockstep::impl)

if(LOCKSTEP_BUILD_TESTS)
    add_subdirectory(tests)
endif()
