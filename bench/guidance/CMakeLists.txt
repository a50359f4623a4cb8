# What scoreboard.py runs. Their properties are meant to fail, so they are no CTest tests.
set(mains ${PROJECT_SOURCE_DIR}/cmake/programs/properties)

function(add_guided_program name properties)
    add_library(${name}-code OBJECT ${ARGN})
    lockstep_configure(${name}-code)
    lockstep_instrument(${name}-code)
    lockstep_program(${name} ${mains}/cli.cpp ${properties})
    target_link_libraries(${name} PRIVATE lockstep::cli lockstep::gtest ${name}-code)
endfunction()

add_guided_program(etna etna_properties.cpp red_black_tree.cpp search_tree.cpp)
add_guided_program(guarded guarded_properties.cpp guarded.cpp)

lockstep_program(etna-rapidcheck etna_rapidcheck.cpp red_black_tree.cpp search_tree.cpp)
target_link_libraries(etna-rapidcheck PRIVATE rapidcheck)

# Without sanitizers, and with only the same file instrumented, so that libFuzzer is at its best.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_library(guarded-fuzz-code OBJECT EXCLUDE_FROM_ALL guarded.cpp)
    lockstep_configure(guarded-fuzz-code)
    target_compile_options(guarded-fuzz-code PRIVATE -fsanitize=fuzzer-no-link)
    lockstep_program(guarded-fuzz EXCLUDE_FROM_ALL ${mains}/libfuzzer.cpp guarded_properties.cpp)
    target_link_libraries(guarded-fuzz PRIVATE lockstep::libfuzzer lockstep::gtest guarded-fuzz-code)
    target_link_options(guarded-fuzz PRIVATE -fsanitize=fuzzer)
endif()
