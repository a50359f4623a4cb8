set(_lockstep_gtest_link_option
    -Wl,--undefined=lockstep_gtest_adapter,--wrap=_ZN7testing4Mock31RegisterUseByOnCallOrExpectCallEPKvPKci)

# Compiles the adapter in the build that uses it, so that any version of GoogleTest will do.
function(_lockstep_add_gtest_adapter source)
    add_library(lockstep_gtest STATIC EXCLUDE_FROM_ALL ${source})
    add_library(lockstep::gtest ALIAS lockstep_gtest)
    set_target_properties(lockstep_gtest PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(lockstep_gtest PUBLIC lockstep::properties GTest::gtest_main
        INTERFACE ${_lockstep_gtest_link_option})
endfunction()
