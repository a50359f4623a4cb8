file(GLOB property_tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER property_tests EXCLUDE REGEX no_allocation_test)
lockstep_test_program(lockstep-props ${property_tests} rapidcheck_settings.cpp)
target_link_libraries(lockstep-props PRIVATE lockstep::gtest lockstep::games lockstep::impl
    lockstep::oracle rapidcheck_gtest)
if(LOCKSTEP_AVX2_FLAGS)
    target_sources(lockstep-props PRIVATE shark_primitives_avx2.cpp)
    set_source_files_properties(shark_primitives_avx2.cpp
        PROPERTIES COMPILE_OPTIONS "${LOCKSTEP_AVX2_FLAGS}")
endif()

lockstep_test_program(lockstep-no-allocation no_allocation_test.cpp)
target_link_libraries(lockstep-no-allocation PRIVATE lockstep::games)
