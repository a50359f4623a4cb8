# Installs lockstep-NAME.pc for each way to write properties. They find the prefix from their own
# place, so that it may move.

file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(compiler IN ITEMS GNU Clang)
    _lockstep_instrumentation(pc_${compiler} runtime ${compiler})
    list(JOIN pc_${compiler} " " pc_${compiler})
    _lockstep_thread_control(pc_threads_${compiler} pc_threads_link ${compiler})
    list(JOIN pc_threads_${compiler} " " pc_threads_${compiler})
    list(JOIN pc_threads_link " " pc_threads_link)
endforeach()

function(install_pc_file name requires libraries)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/lockstep.pc.in lockstep-${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lockstep-${name}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(name IN ITEMS properties catch2 doctest)
    install_pc_file(${name} "" "")
endforeach()

# Nothing compiles this adapter in such a build, so it suits only the GoogleTest that it was built for.
if(TARGET lockstep_gtest)
    set_target_properties(lockstep_gtest PROPERTIES EXCLUDE_FROM_ALL OFF)
    install(TARGETS lockstep_gtest)
    set(gtest gtest_main)
    if(GTest_VERSION)
        string(APPEND gtest " = ${GTest_VERSION}")
    endif()
    install_pc_file(gtest ", ${gtest}" "${_lockstep_gtest_link_option} -llockstep_gtest ")
endif()
