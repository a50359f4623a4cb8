# A project that has its own fmt, and links Lockstep into shared libraries. .ci/full builds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

# As add_subdirectory(fmt) would.
find_path(fmt_folder fmt/format.h REQUIRED)
add_library(fmt INTERFACE)
add_library(fmt::fmt ALIAS fmt)
target_include_directories(fmt INTERFACE ${fmt_folder})
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)

if(LOCKSTEP_URL)
    include(FetchContent)
    FetchContent_Declare(lockstep GIT_REPOSITORY ${LOCKSTEP_URL} GIT_TAG ${LOCKSTEP_COMMIT})
    FetchContent_MakeAvailable(lockstep)
else()
    find_package(lockstep REQUIRED)
endif()

add_library(command SHARED command.cpp)
target_link_libraries(command PRIVATE lockstep::cli lockstep::games)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE command)

add_library(code SHARED code.cpp)
target_link_libraries(code PRIVATE fmt::fmt)
lockstep_instrument(code)
file(WRITE ${PROJECT_BINARY_DIR}/code.map "{ global: *printed*; local: *; };")
target_link_options(code PRIVATE -Wl,--version-script=${PROJECT_BINARY_DIR}/code.map)
lockstep_add_properties(guided SOURCES guided_test.cpp LIBRARIES code
    TEST_PROPERTIES PASS_REGULAR_EXPRESSION "1592639215.*SEED=5"
    ENVIRONMENT "LOCKSTEP_CASES=100000;LOCKSTEP_SEED=5")
add_test(NAME consumer.campaign COMMAND consumer fuzz shark --cases 50)
