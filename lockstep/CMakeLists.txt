# Each folder of src/ belongs to one library.
function(sources_in result)
    list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp")
    file(GLOB found CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

sources_in(core_sources core finding process text)
lockstep_library(core ${core_sources})
lockstep_unite(lockstep_core)
target_include_directories(lockstep_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lockstep_core PRIVATE ${LOCKSTEP_FMT_TARGET})

sources_in(cli_sources campaign check cli prove report show)
lockstep_library(cli ${cli_sources})
lockstep_unite(lockstep_cli)
set_source_files_properties(src/cli/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep_cli PUBLIC lockstep::core PRIVATE ${LOCKSTEP_FMT_TARGET}
    $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(TARGET benchmark::benchmark)
    sources_in(bench_sources bench)
    lockstep_library(bench ${bench_sources})
    lockstep_unite(lockstep_bench)
    target_link_libraries(lockstep_bench PUBLIC lockstep::core PRIVATE ${LOCKSTEP_FMT_TARGET}
        benchmark::benchmark $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

sources_in(libfuzzer_sources libfuzzer)
lockstep_library(libfuzzer ${libfuzzer_sources})
target_link_libraries(lockstep_libfuzzer PUBLIC lockstep::core)

if(TARGET GTest::gtest_main AND TARGET rapidcheck)
    sources_in(gtest_sources gtest)
    lockstep_library(gtest ${gtest_sources})
    target_link_libraries(lockstep_gtest PUBLIC lockstep::core GTest::gtest_main
        PRIVATE ${LOCKSTEP_FMT_TARGET} rapidcheck)
endif()
