# What all of Lockstep's own targets have in common.

set(lockstep_warnings
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wundef
    # Clang blames us for a deprecated call inside libstdc++ 12's own stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)

function(lockstep_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(PROJECT_IS_TOP_LEVEL)
        # g++ is quicker if it collects its garbage less often. The largest file takes 1.4 GB.
        target_compile_options(${target} PRIVATE ${lockstep_warnings}
            $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)
    endif()
endfunction()

# A static library that is installed and exported as lockstep::NAME.
function(lockstep_library name)
    add_library(lockstep_${name} STATIC ${ARGN})
    add_library(lockstep::${name} ALIAS lockstep_${name})
    set_target_properties(lockstep_${name} PROPERTIES EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON)
    # Position-independent code would otherwise not inline one of its functions into another.
    target_compile_options(lockstep_${name} PRIVATE -fno-semantic-interposition)
    lockstep_configure(lockstep_${name})
    if(NOT PROJECT_IS_TOP_LEVEL)
        # Inside a user's project, only what it links is built.
        set_target_properties(lockstep_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    set_property(GLOBAL APPEND PROPERTY lockstep_libraries lockstep_${name})
endfunction()

function(lockstep_program name)
    add_executable(${name} ${ARGN})
    lockstep_configure(${name})
endfunction()

# For tests, which take longer to optimise than to run.
function(lockstep_build_quickly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE -O0)
    endforeach()
endfunction()

# A GoogleTest program, with one CTest test for each of its tests.
function(lockstep_test_program name)
    lockstep_program(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE GTest::gtest_main)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Compiles the target's sources as one file, since parsing headers takes most of a build. Those that
# match one of the patterns after it make a file of their own.
# Never for engines or oracles, whose flags and timings must stay their own.
function(lockstep_unite target)
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${LOCKSTEP_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        string(REPLACE ${CMAKE_CURRENT_SOURCE_DIR}/ "" name ${source})
        set(group rest)
        foreach(pattern IN LISTS ARGN)
            if(name MATCHES "^(${pattern})")
                string(MAKE_C_IDENTIFIER ${pattern} group)
            endif()
        endforeach()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
