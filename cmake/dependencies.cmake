find_package(fmt 9 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# The adapters for these libraries are built whenever the libraries are there.
if(LOCKSTEP_BUILD_TESTS)
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
else()
    find_package(GTest QUIET)
    find_package(rapidcheck QUIET)
endif()

if(LOCKSTEP_BUILD_BENCH)
    find_package(benchmark REQUIRED)
else()
    find_package(benchmark QUIET)
endif()
