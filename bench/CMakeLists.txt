lockstep_program(lockstep-bench main.cpp)
target_link_libraries(lockstep-bench PRIVATE lockstep::bench lockstep::games)

lockstep_program(lockstep-bench-campaign campaign.cpp)
target_link_libraries(lockstep-bench-campaign PRIVATE lockstep::games ${LOCKSTEP_FMT_TARGET})

if(LOCKSTEP_BUILD_TESTS)
    lockstep_program(lockstep-bench-wrong-engine wrong_engine.cpp)
    target_link_libraries(lockstep-bench-wrong-engine PRIVATE lockstep::bench)

    lockstep_program(lockstep-bench-properties properties/challenge.cpp properties/main.cpp
        properties/with_lockstep.cpp properties/with_rapidcheck.cpp)
    target_link_libraries(lockstep-bench-properties PRIVATE lockstep::gtest rapidcheck
        ${LOCKSTEP_FMT_TARGET})
    target_compile_definitions(lockstep-bench-properties PRIVATE
        LOCKSTEP_CXX="${CMAKE_CXX_COMPILER}" LOCKSTEP_SOURCE="${PROJECT_SOURCE_DIR}")

    add_subdirectory(guidance)
endif()
