# The same planted failures under each framework, for tests/cli/test_frameworks.py. It is also a
# project of its own, which .ci/full builds with Catch2 3.
cmake_minimum_required(VERSION 3.22)
project(frameworks LANGUAGES CXX)
if(NOT TARGET lockstep::properties)
    find_package(lockstep REQUIRED)
endif()

function(add_framework_program name)
    add_executable(in-${name} in_${name}.cpp)
    target_link_libraries(in-${name} PRIVATE ${ARGN})
    target_compile_options(in-${name} PRIVATE -O0 ${lockstep_warnings})
endfunction()

add_framework_program(nothing lockstep::properties)
add_framework_program(unadapted lockstep::properties GTest::gtest_main)
add_framework_program(gtest lockstep::gtest lockstep::cli)
target_sources(in-gtest PRIVATE ../../cmake/programs/properties/cli.cpp)

find_package(doctest QUIET)
if(doctest_FOUND)
    add_framework_program(doctest lockstep::doctest doctest::doctest)
endif()

find_package(Catch2 QUIET)
if(TARGET Catch2::Catch2WithMain)
    add_framework_program(catch2 lockstep::catch2 Catch2::Catch2WithMain)
endif()
