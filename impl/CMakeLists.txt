if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(has_avx2 1)
    set(LOCKSTEP_AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt CACHE INTERNAL "")
else()
    set(has_avx2 0)
    set(LOCKSTEP_AVX2_FLAGS "" CACHE INTERNAL "")
endif()

lockstep_library(impl cpu.cpp monomino/bitboard.cpp monomino/table.cpp)
target_compile_definitions(lockstep_impl PUBLIC $<BUILD_INTERFACE:LOCKSTEP_HAS_AVX2=${has_avx2}>)
target_link_libraries(lockstep_impl PUBLIC lockstep::rules)

add_subdirectory(shark)
