lockstep_library(core
    src/core/checking.cpp
    src/core/game_info.cpp
    src/core/hash.cpp
    src/core/key_set.cpp
    src/text/reader.cpp
    src/text/unicode.cpp)
target_include_directories(lockstep_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lockstep_core PRIVATE ${LOCKSTEP_FMT_TARGET})
