include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)

# The benchmarks' adapter has a dependency of its own, and is exported apart so that a user can do
# without.
get_property(libraries GLOBAL PROPERTY lockstep_libraries)
if(TARGET lockstep_bench)
    list(REMOVE_ITEM libraries lockstep_bench)
    install(TARGETS lockstep_bench EXPORT lockstep-bench-targets)
    install(EXPORT lockstep-bench-targets NAMESPACE lockstep:: DESTINATION ${package_folder})
endif()
install(TARGETS ${libraries} EXPORT lockstep-targets)
install(EXPORT lockstep-targets NAMESPACE lockstep:: DESTINATION ${package_folder})

foreach(program lockstep lockstep-bench)
    if(TARGET ${program})
        set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
        install(TARGETS ${program})
    endif()
endforeach()

install(DIRECTORY lockstep rules/include/lockstep props/include/lockstep TYPE INCLUDE
    FILES_MATCHING PATTERN *.hpp PATTERN src EXCLUDE)
write_basic_package_version_file(lockstep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/lockstep-config.cmake cmake/programs.cmake cmake/instrument.cmake
    cmake/gtest_adapter.cmake lockstep/src/adapters/gtest/gtest_adapter.cpp
    cmake/Findutf8proc.cmake ${PROJECT_BINARY_DIR}/lockstep-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY cmake/programs DESTINATION ${package_folder})
install(FILES README.md README.ko.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(PROGRAMS fuzz/campaign.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/lockstep)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Lockstep developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libutf8proc-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, libbenchmark-dev, libgtest-dev")
include(CPack)
