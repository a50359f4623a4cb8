include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)

# The adapters with dependencies of their own are exported apart, so that a user can do without.
get_property(libraries GLOBAL PROPERTY lockstep_libraries)
foreach(adapter gtest bench)
    if(TARGET lockstep_${adapter})
        list(REMOVE_ITEM libraries lockstep_${adapter})
        install(TARGETS lockstep_${adapter} EXPORT lockstep-${adapter}-targets)
        install(EXPORT lockstep-${adapter}-targets NAMESPACE lockstep:: DESTINATION ${package_folder})
    endif()
endforeach()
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
