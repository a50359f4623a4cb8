# Each folder of src/ belongs to one library.
function(sources_in result)
    list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp")
    file(GLOB found CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# Each file in a folder of assets becomes a string: page.css is assets::page_css.
file(GLOB assets CONFIGURE_DEPENDS src/*/assets/*.*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(definitions "#pragma once\n#include <string_view>\nnamespace lockstep::detail::assets {\n")
foreach(file IN LISTS assets)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} text)
    string(APPEND definitions
        "inline constexpr std::string_view ${name} = R\"asset(${text})asset\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/assets.hpp CONTENT "@definitions@}\n" @ONLY)

include_directories(SYSTEM ${CMAKE_CURRENT_BINARY_DIR}/generated)

sources_in(core_sources support choices subject shrink guide execute search simulation render)
lockstep_library(core ${core_sources})
lockstep_unite(lockstep_core "src/(choices|support|shrink|guide)")
set_source_files_properties(src/support/own_fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(lockstep_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lockstep_core PRIVATE ${lockstep_own_fmt} utf8proc::utf8proc)

# With --coverage, this brings in what lets a worker write the counts of shared libraries too.
set(coverage_link_option -Wl,--undefined=__gcov_dump_int)
target_link_libraries(lockstep_core INTERFACE ${coverage_link_option})

# What lockstep_instrument() links. Its own code must not call itself, nor be slow.
lockstep_library(instrument src/support/runtime/callbacks.cpp)
set_target_properties(lockstep_instrument PROPERTIES CXX_VISIBILITY_PRESET default
    INTERPROCEDURAL_OPTIMIZATION OFF INTERFACE_COMPILE_FEATURES "")
target_compile_options(lockstep_instrument PRIVATE -O2 -fno-sanitize=all -fno-exceptions)
set(string_compare _ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc)
set(wrapped memcmp bcmp strcmp strncmp strcasecmp strncasecmp strstr strcasestr memmem
    ${string_compare})
list(JOIN wrapped ",--wrap=" wrapped)
set(instrument_link_option -Wl,--undefined=lockstep_callbacks,--wrap=${wrapped})
# A sanitizer's library has empty callbacks, which win unless the program itself holds ours.
target_link_libraries(lockstep_instrument INTERFACE ${instrument_link_option})

sources_in(options_sources adapters/options)
lockstep_library(options ${options_sources})
lockstep_unite(lockstep_options)
# CLI11 is slow to compile, so its one file is not built again with its neighbours.
set_source_files_properties(src/adapters/options/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep_options PUBLIC lockstep::core PRIVATE ${lockstep_own_fmt}
    $<BUILD_INTERFACE:CLI11::CLI11>)

sources_in(cli_sources campaign check check/problem check/programs check/text render/reports
    adapters/cli)
lockstep_library(cli ${cli_sources})
lockstep_unite(lockstep_cli src/check)
target_link_libraries(lockstep_cli PUBLIC lockstep::core PRIVATE ${lockstep_own_fmt}
    lockstep::options $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Only our own command reads packages, so that nobody else has to link their two parsers.
find_library(LOCKSTEP_YAML_LIBRARY NAMES libyaml.a yaml)
find_library(LOCKSTEP_EXPAT_LIBRARY NAMES libexpat.a expat)
find_path(LOCKSTEP_YAML_FOLDER yaml.h)
find_path(LOCKSTEP_EXPAT_FOLDER expat.h)
if(LOCKSTEP_YAML_LIBRARY AND LOCKSTEP_EXPAT_LIBRARY AND LOCKSTEP_YAML_FOLDER AND LOCKSTEP_EXPAT_FOLDER)
    sources_in(package_sources check/packages)
    add_library(lockstep_packages OBJECT EXCLUDE_FROM_ALL ${package_sources})
    lockstep_configure(lockstep_packages)
    lockstep_unite(lockstep_packages)
    target_include_directories(lockstep_packages SYSTEM PRIVATE
        ${LOCKSTEP_YAML_FOLDER} ${LOCKSTEP_EXPAT_FOLDER})
    target_link_libraries(lockstep_packages PUBLIC lockstep::cli ${LOCKSTEP_YAML_LIBRARY}
        ${LOCKSTEP_EXPAT_LIBRARY} PRIVATE lockstep_fmt nlohmann_json::nlohmann_json)
endif()

if(TARGET benchmark::benchmark)
    sources_in(bench_sources adapters/bench)
    lockstep_library(bench ${bench_sources})
    lockstep_unite(lockstep_bench)
    target_link_libraries(lockstep_bench PUBLIC lockstep::core PRIVATE ${lockstep_own_fmt}
        lockstep::options benchmark::benchmark $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

sources_in(libfuzzer_sources adapters/libfuzzer)
lockstep_library(libfuzzer ${libfuzzer_sources})
target_link_libraries(lockstep_libfuzzer PUBLIC lockstep::core)

sources_in(property_sources property adapters/tests)
lockstep_library(properties ${property_sources})
lockstep_unite(lockstep_properties)
target_link_libraries(lockstep_properties PUBLIC lockstep::core PRIVATE ${lockstep_own_fmt}
    lockstep::cli $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What lockstep_control_threads() links. It is one object, so that one symbol brings in all that it
# puts in libc's place. The sanitizer must not see its own atomics.
sources_in(thread_sources threads)
lockstep_library(threads ${thread_sources})
set_target_properties(lockstep_threads PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(lockstep_threads PRIVATE -O2 -fno-sanitize=all)
set(threads_link_option -Wl,--undefined=__wrap___tsan_atomic_thread_fence)
target_link_libraries(lockstep_threads PUBLIC lockstep::properties PRIVATE ${lockstep_own_fmt}
    INTERFACE ${threads_link_option} ${CMAKE_DL_LIBS})

# These adapters are headers, and the user links the framework.
foreach(name IN ITEMS catch2 doctest)
    add_library(lockstep_${name} INTERFACE)
    add_library(lockstep::${name} ALIAS lockstep_${name})
    set_target_properties(lockstep_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(lockstep_${name} INTERFACE lockstep::properties)
    set_property(GLOBAL APPEND PROPERTY lockstep_libraries lockstep_${name})
endforeach()

if(TARGET GTest::gtest_main)
    include(../cmake/gtest_adapter.cmake)
    _lockstep_add_gtest_adapter(src/adapters/gtest/gtest_adapter.cpp)
    lockstep_configure(lockstep_gtest)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(../cmake/pkg_config.cmake)
endif()

# Little time is spent in these, and -O2 would take half as long again to compile.
foreach(name IN ITEMS options cli packages bench)
    if(TARGET lockstep_${name})
        target_compile_options(lockstep_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endforeach()
