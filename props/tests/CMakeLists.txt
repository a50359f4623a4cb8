file(GLOB property_tests CONFIGURE_DEPENDS *_test.cpp)
list(FILTER property_tests EXCLUDE REGEX no_allocation_test)
lockstep_test_program(lockstep-props ${property_tests})
target_link_libraries(lockstep-props PRIVATE lockstep::gtest lockstep::games rapidcheck_gtest)
