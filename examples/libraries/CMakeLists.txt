cmake_minimum_required(VERSION 3.22)
project(libraries LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)

find_package(roaring QUIET)
if(roaring_FOUND)
    lockstep_add_properties(roaring-test SOURCES roaring_test.cpp LIBRARIES roaring::roaring)
else()
    message(NOTICE "roaring-test is left out: it needs libroaring-dev")
endif()

find_package(FastFloat QUIET)
if(FastFloat_FOUND)
    lockstep_add_properties(fast-float-test SOURCES fast_float_test.cpp
        LIBRARIES FastFloat::fast_float)
else()
    message(NOTICE "fast-float-test is left out: it needs libfast-float-dev")
endif()
