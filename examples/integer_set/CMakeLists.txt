cmake_minimum_required(VERSION 3.22)
project(integer_set LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)
lockstep_add_programs(integer-set SOURCES integer_set.cpp)

add_test(NAME integer-set.proof COMMAND integer-set prove)
add_test(NAME integer-set.refutation COMMAND integer-set prove --engine mutant:one-word)
set_tests_properties(integer-set.refutation PROPERTIES PASS_REGULAR_EXPRESSION "insert 64\n +next 0")
