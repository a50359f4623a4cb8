# lockstep_add_programs(NAME SOURCES file... [LIBRARIES target...])
#
# The sources define lockstep::user_games(). They become the object library NAME-games, and from it
#   NAME        the command line
#   NAME-props  the property suite, with a CTest test for each property
#   NAME-fuzz   a libFuzzer target if LOCKSTEP_LIBFUZZER is on, and otherwise a replay program
#   NAME-bench  the benchmarks
function(lockstep_add_programs name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
    if(NOT given_SOURCES OR given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: lockstep_add_programs(NAME SOURCES ... [LIBRARIES ...])")
    endif()
    add_library(${name}-games OBJECT ${given_SOURCES})
    target_link_libraries(${name}-games PUBLIC lockstep::core ${given_LIBRARIES})

    set(adapters cli gtest libfuzzer bench)
    set(programs ${name} ${name}-props ${name}-fuzz ${name}-bench)
    set(needs "" "GoogleTest" "" "Google Benchmark")
    foreach(adapter program needed IN ZIP_LISTS adapters programs needs)
        if(NOT TARGET lockstep::${adapter})
            message(WARNING "${program} is left out: it needs ${needed}")
            continue()
        endif()
        add_executable(${program} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/programs/${adapter}.cpp)
        target_link_libraries(${program} PRIVATE ${name}-games lockstep::${adapter})
    endforeach()

    if(TARGET ${name}-props)
        include(GoogleTest)  # here, since its variables do not reach a project that fetches us
        gtest_discover_tests(${name}-props TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
            DISCOVERY_TIMEOUT 60)
    endif()
    if(LOCKSTEP_LIBFUZZER)
        set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
        target_compile_options(${name}-games PUBLIC ${sanitizers})
        target_link_options(${name}-games PUBLIC ${sanitizers})
        target_link_options(${name}-fuzz PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()
