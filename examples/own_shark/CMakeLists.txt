cmake_minimum_required(VERSION 3.22)
project(own_shark LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)
lockstep_add_programs(own-shark SOURCES own_shark.cpp LIBRARIES lockstep::games)

add_test(NAME own-shark.campaign COMMAND own-shark fuzz --cases 500 --engine rows)
add_test(NAME own-shark.refutation COMMAND own-shark prove --engine mutant:rows-forget-rainbows)
set_tests_properties(own-shark.refutation PROPERTIES PASS_REGULAR_EXPRESSION "another answer")
