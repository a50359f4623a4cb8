lockstep_program(lockstep main.cpp)
target_link_libraries(lockstep PRIVATE lockstep::cli lockstep::games)
