include(${CMAKE_CURRENT_LIST_DIR}/instrument.cmake)

# lockstep_add_programs(NAME SOURCES file... [LIBRARIES target...])
#
# The sources define lockstep::user_games(). They become the object library NAME-games, and from it
#   NAME        the command line
#   NAME-props  the property suite, with a CTest test for each property
#   NAME-fuzz   a libFuzzer target if LOCKSTEP_LIBFUZZER is on, and otherwise a replay program
#   NAME-bench  the benchmarks
function(lockstep_add_programs name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
    _lockstep_add_family(${name} ${name}-games lockstep::core programs)
    _lockstep_add_program(${name}-props ${name}-games programs gtest GoogleTest)
    if(TARGET ${name}-props)
        _lockstep_discover_tests(${name}-props TEST_PREFIX ${name}.)
    endif()
endfunction()

# lockstep_add_properties(NAME SOURCES file... [LIBRARIES target...] [TEST_PROPERTIES key value...])
#
# The sources hold properties, and any other GoogleTest tests. They become the object library
# NAME-properties, and from it
#   NAME        the tests, with a CTest test for each; given a command, the command line
#   NAME-fuzz   as above
#   NAME-bench  times each LOCKSTEP_AGREE
function(lockstep_add_properties name)
    if(NOT TARGET lockstep::gtest)
        message(FATAL_ERROR "lockstep_add_properties needs GoogleTest")
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES;TEST_PROPERTIES")
    _lockstep_add_family(${name} ${name}-properties lockstep::gtest programs/properties)
    _lockstep_discover_tests(${name} TEST_LIST ${name}_TESTS)
    if(NOT DEFINED given_TEST_PROPERTIES)
        return()
    endif()
    # Not through gtest_discover_tests, which would take each value of a list for an argument.
    set(properties "")
    foreach(word IN LISTS given_TEST_PROPERTIES)
        string(APPEND properties " [==[${word}]==]")
    endforeach()
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}_test_properties.cmake)
    file(GENERATE OUTPUT ${script} CONTENT "foreach(test IN LISTS ${name}_TESTS)
    set_tests_properties(\${test} PROPERTIES${properties})\nendforeach()\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# It reads its caller's parsed arguments.
function(_lockstep_add_family name objects library mains)
    if(NOT given_SOURCES OR given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: the name ${name}, then SOURCES ... [LIBRARIES ...]")
    endif()
    add_library(${objects} OBJECT ${given_SOURCES})
    target_link_libraries(${objects} PUBLIC ${library} ${given_LIBRARIES})
    _lockstep_add_program(${name} ${objects} ${mains} cli "")
    set_target_properties(${name} PROPERTIES LOCKSTEP_SOURCES_TARGET ${objects})
    _lockstep_add_program(${name}-fuzz ${objects} ${mains} libfuzzer "")
    _lockstep_add_program(${name}-bench ${objects} ${mains} bench "Google Benchmark")
    if(LOCKSTEP_LIBFUZZER)
        set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
        target_compile_options(${objects} PUBLIC ${sanitizers})
        target_link_options(${objects} PUBLIC ${sanitizers})
        target_link_options(${name}-fuzz PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

function(_lockstep_add_program program objects mains adapter needed)
    if(NOT TARGET lockstep::${adapter})
        message(WARNING "${program} is left out: it needs ${needed}")
        return()
    endif()
    add_executable(${program} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${mains}/${adapter}.cpp)
    # The adapter first, so that its main comes before GoogleTest's.
    target_link_libraries(${program} PRIVATE lockstep::${adapter} ${objects})
endfunction()

function(_lockstep_discover_tests program)
    include(GoogleTest)  # here, since its variables do not reach a project that fetches us
    gtest_discover_tests(${program} ${ARGN} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
