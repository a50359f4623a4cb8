lockstep_program(lockstep-bench main.cpp)
target_link_libraries(lockstep-bench PRIVATE lockstep::bench lockstep::games)

if(LOCKSTEP_BUILD_TESTS)
    lockstep_program(lockstep-bench-wrong-engine wrong_engine.cpp)
    target_link_libraries(lockstep-bench-wrong-engine PRIVATE lockstep::bench)
endif()
