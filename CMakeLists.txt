cmake_minimum_required(VERSION 3.22)
project(lockstep VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Property-based and differential testing of fast code against plain references")

option(LOCKSTEP_BUILD_TESTS "Build Lockstep's own tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUILD_BENCH "Build lockstep-bench" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUILD_COMMAND "Build the lockstep command" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)
option(LOCKSTEP_LIBFUZZER "Link the fuzz targets with libFuzzer (needs clang)" OFF)
set(LOCKSTEP_FMT_TARGET fmt::fmt CACHE STRING "fmt::fmt, or fmt::fmt-header-only to cross-build")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

if(LOCKSTEP_BUILD_TESTS)
    enable_testing()
    include(GoogleTest)
endif()

add_subdirectory(lockstep)
add_subdirectory(rules)
add_subdirectory(oracle)
add_subdirectory(impl)
