file(GLOB property_tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER property_tests EXCLUDE REGEX no_allocation_test)
lockstep_test_program(lockstep-props ${property_tests} rapidcheck_settings.cpp)
target_link_libraries(lockstep-props PRIVATE lockstep::gtest lockstep::games lockstep::impl
    lockstep::oracle rapidcheck_gtest)
lockstep_unite(lockstep-props)
lockstep_build_quickly(lockstep-props)
lockstep_back_ends(lockstep-props shark_wrappers_)

lockstep_test_program(lockstep-no-allocation no_allocation_test.cpp)
target_link_libraries(lockstep-no-allocation PRIVATE lockstep::games)
lockstep_build_quickly(lockstep-no-allocation)
