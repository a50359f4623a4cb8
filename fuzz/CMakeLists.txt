lockstep_program(lockstep main.cpp)
target_link_libraries(lockstep PRIVATE lockstep::cli lockstep::games)

include(${PROJECT_SOURCE_DIR}/cmake/quick_start.cmake)
lockstep_start_quickly(lockstep)
