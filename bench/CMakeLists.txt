lockstep_program(lockstep-bench main.cpp)
target_link_libraries(lockstep-bench PRIVATE lockstep::bench lockstep::games)

lockstep_program(lockstep-bench-campaign campaign.cpp)
target_link_libraries(lockstep-bench-campaign PRIVATE lockstep::games ${LOCKSTEP_FMT_TARGET})

if(LOCKSTEP_BUILD_TESTS)
    lockstep_program(lockstep-bench-wrong-engine wrong_engine.cpp)
    target_link_libraries(lockstep-bench-wrong-engine PRIVATE lockstep::bench)
endif()
