lockstep_program(lockstep-bench main.cpp)
target_link_libraries(lockstep-bench PRIVATE lockstep::bench lockstep::games)
