target_sources(lockstep_impl PRIVATE engines.cpp portable.cpp snapshot.cpp)

if(LOCKSTEP_AVX2_FLAGS)
    target_sources(lockstep_impl PRIVATE avx2.cpp)
    set_source_files_properties(avx2.cpp TARGET_DIRECTORY lockstep_impl
        PROPERTIES COMPILE_OPTIONS "${LOCKSTEP_AVX2_FLAGS}")
endif()
