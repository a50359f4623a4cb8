cmake_minimum_required(VERSION 3.22)
project(proofs LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)
# Every test passes, the planted bugs' too: its sample misses what `proofs prove` finds.
lockstep_add_properties(proofs SOURCES proofs_test.cpp)
target_compile_options(proofs-properties PRIVATE -O2)
