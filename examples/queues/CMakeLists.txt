cmake_minimum_required(VERSION 3.22)
project(queues LANGUAGES CXX)
enable_testing()

find_package(lockstep REQUIRED)

# From libconcurrentqueue-dev and libreaderwriterqueue-dev.
find_path(QUEUES readerwriterqueue/readerwriterqueue.h REQUIRED)

lockstep_add_properties(queues-test SOURCES queues_test.cpp)
target_include_directories(queues-test-properties SYSTEM PRIVATE ${QUEUES})
lockstep_control_threads(queues-test)
