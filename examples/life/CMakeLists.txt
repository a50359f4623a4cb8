cmake_minimum_required(VERSION 3.22)
project(life LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)
lockstep_add_programs(life SOURCES life.cpp)

add_test(NAME life.campaign COMMAND life fuzz --cases 2000)
