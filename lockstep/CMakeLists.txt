lockstep_library(core
    src/core/case_file.cpp
    src/core/catalogue.cpp
    src/core/checking.cpp
    src/core/contained.cpp
    src/core/game_info.cpp
    src/core/hash.cpp
    src/core/key_set.cpp
    src/core/schedule.cpp
    src/core/shrinking.cpp
    src/process/files.cpp
    src/process/interrupt.cpp
    src/process/posix.cpp
    src/process/supervisor.cpp
    src/process/worker.cpp
    src/process/worker_main.cpp
    src/text/drawing.cpp
    src/text/html.cpp
    src/text/reader.cpp
    src/text/terminal.cpp
    src/text/unicode.cpp
    src/text/units.cpp)
target_include_directories(lockstep_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lockstep_core PRIVATE ${LOCKSTEP_FMT_TARGET})

lockstep_library(cli
    src/cli/command.cpp
    src/cli/command_line.cpp
    src/cli/decode_command.cpp
    src/cli/gen_command.cpp
    src/cli/list_command.cpp
    src/cli/solve_command.cpp)
set_source_files_properties(src/cli/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")
# `check` and `show`.
target_sources(lockstep_cli PRIVATE
    src/check/capture.cpp
    src/check/census.cpp
    src/check/command_program.cpp
    src/check/diagnosis.cpp
    src/check/hints.cpp
    src/check/input_order.cpp
    src/check/inquiry.cpp
    src/check/inquiry_text.cpp
    src/check/known_mistakes.cpp
    src/check/launch.cpp
    src/check/reducer.cpp
    src/check/run.cpp
    src/check/runner.cpp
    src/check/sanitizers.cpp
    src/check/saved_failures.cpp
    src/check/search.cpp
    src/check/source_program.cpp
    src/check/source_text.cpp
    src/check/subject.cpp
    src/check/verdict.cpp
    src/check/wrong_move.cpp
    src/cli/check_command.cpp
    src/cli/show_command.cpp
    src/show/screening.cpp
    src/show/screening_page.cpp
    src/show/storyboard.cpp)
target_link_libraries(lockstep_cli PUBLIC lockstep::core PRIVATE ${LOCKSTEP_FMT_TARGET}
    $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(TARGET benchmark::benchmark)
    lockstep_library(bench
        src/bench/chart.cpp
        src/bench/comparison.cpp
        src/bench/plan.cpp
        src/bench/results.cpp
        src/bench/run_benchmarks.cpp
        src/bench/saved.cpp
        src/bench/settings.cpp
        src/bench/table.cpp
        src/bench/timing.cpp)
    target_link_libraries(lockstep_bench PUBLIC lockstep::core PRIVATE ${LOCKSTEP_FMT_TARGET}
        benchmark::benchmark $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
