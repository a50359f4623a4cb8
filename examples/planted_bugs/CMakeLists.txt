cmake_minimum_required(VERSION 3.22)
project(planted_bugs LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)
# Each property here is meant to fail, so CTest passes it when it prints a counterexample.
lockstep_add_properties(planted-bugs SOURCES planted_bugs_test.cpp
    TEST_PROPERTIES PASS_REGULAR_EXPRESSION LOCKSTEP_REGRESSION)
