# The programs that lockstep_add_programs() writes, around games that fail on purpose, and so
# without its CTest tests.
add_library(odd_games OBJECT counted_game.cpp odd_games.cpp)
lockstep_configure(odd_games)
target_link_libraries(odd_games PUBLIC lockstep::core)
lockstep_unite(odd_games)
lockstep_build_quickly(odd_games)

# The main comes first on the link line, as Makefiles put it, so its globals are built first.
lockstep_program(odd ${PROJECT_SOURCE_DIR}/cmake/programs/cli.cpp)
target_link_libraries(odd PRIVATE odd_games lockstep::cli)
lockstep_program(odd-props ${PROJECT_SOURCE_DIR}/cmake/programs/gtest.cpp own_test.cpp
    $<TARGET_OBJECTS:odd_games>)
target_link_libraries(odd-props PRIVATE lockstep::gtest)

lockstep_program(noisy noisy.cpp ${PROJECT_SOURCE_DIR}/cmake/programs/cli.cpp)
target_link_libraries(noisy PRIVATE lockstep::cli)
lockstep_build_quickly(noisy)
