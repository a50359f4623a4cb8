# lockstep_instrument(TARGET...)
#
# Compiles each target with callbacks for its edges and comparisons, which guide the campaigns and
# the tests of any program that holds it. For an interface library, that goes for whatever links it.
# The name given to lockstep_add_programs or lockstep_add_properties stands for its sources.
function(lockstep_instrument)
    _lockstep_instrumentation(options runtime ${CMAKE_CXX_COMPILER_ID})
    _lockstep_build_with(lockstep_instrument "${options}" "${runtime}" OFF ${ARGN})
endfunction()

# lockstep_control_threads(TARGET...)
#
# Compiles each target, and whatever links it, with ThreadSanitizer, so that run_threads and
# run_concurrently can switch threads at its atomics.
function(lockstep_control_threads)
    _lockstep_thread_control(options link_options ${CMAKE_CXX_COMPILER_ID})
    # A process has one scheduler, and it is the program's.
    _lockstep_build_with(lockstep_control_threads "${options}"
        "${link_options};$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:lockstep::threads>" ON ${ARGN})
endfunction()

function(_lockstep_thread_control options_name link_name compiler)
    set(options -fsanitize=thread -g -fno-lto)
    if(compiler STREQUAL GNU)
        list(APPEND options -Wno-tsan)  # that it ignores fences, which Lockstep does not
    endif()
    set(wrapped __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort __tsan_atomic_thread_fence)
    foreach(bits 8 16 32 64 128)
        foreach(operation load store exchange fetch_add fetch_sub fetch_and fetch_or fetch_xor
                fetch_nand compare_exchange_strong compare_exchange_weak compare_exchange_val)
            list(APPEND wrapped __tsan_atomic${bits}_${operation})
        endforeach()
    endforeach()
    list(JOIN wrapped ",--wrap=" wrapped)
    set(${options_name} "${options}" PARENT_SCOPE)
    set(${link_name} -fsanitize=thread -Wl,--wrap=${wrapped} PARENT_SCOPE)
endfunction()

# If it `spreads`, the options go for whatever links the targets too.
function(_lockstep_build_with caller options runtime spreads)
    if(ARGC EQUAL 4)
        message(FATAL_ERROR "${caller} needs a target")
    endif()
    set(options "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>")
    foreach(target IN LISTS ARGN)
        if(NOT TARGET ${target})
            message(FATAL_ERROR "${caller}: there is no target ${target}")
        endif()
        foreach(reference ALIASED_TARGET LOCKSTEP_SOURCES_TARGET)
            get_target_property(meant ${target} ${reference})
            if(meant)
                set(target ${meant})
            endif()
        endforeach()
        get_target_property(type ${target} TYPE)
        get_target_property(imported ${target} IMPORTED)
        # Properties, since target_link_libraries must keep to the form that the user has used.
        if(type STREQUAL INTERFACE_LIBRARY OR spreads)
            set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
                "$<BUILD_INTERFACE:${options}>")
        endif()
        if(imported AND NOT type STREQUAL INTERFACE_LIBRARY)
            message(FATAL_ERROR "${caller}: ${target} is already built. "
                "Build it from source, or name a target that includes its headers")
        elseif(NOT type STREQUAL INTERFACE_LIBRARY)
            set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "${options}")
            set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${runtime})
        endif()
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
            "$<BUILD_INTERFACE:${runtime}>")
    endforeach()
endfunction()

function(_lockstep_instrumentation options_name runtime_name compiler)
    # With link-time optimisation, g++ would leave the callbacks for the linker, which is not told.
    set(options -fsanitize-coverage=trace-pc,trace-cmp -fno-lto)
    set(runtime lockstep::instrument)
    # The comparisons of bytes have to stay calls, to be seen.
    foreach(function memcmp bcmp strcmp strncmp strcasecmp strncasecmp strstr)
        list(APPEND options -fno-builtin-${function})
    endforeach()
    if(LOCKSTEP_LIBFUZZER)
        # libFuzzer defines the same callbacks.
        set(options -fsanitize=fuzzer-no-link)
        set(runtime -fsanitize=fuzzer-no-link)
    elseif(compiler STREQUAL GNU)
        list(APPEND options -fno-optimize-strlen --param=builtin-string-cmp-inline-length=0)
    elseif(compiler STREQUAL Clang)
        # It would leave out the first block of a branch, whose line is the one to report.
        list(APPEND options -fsanitize-coverage=no-prune)
    else()
        message(FATAL_ERROR "lockstep_instrument needs g++ or clang")
    endif()
    set(${options_name} "${options}" PARENT_SCOPE)
    set(${runtime_name} ${runtime} PARENT_SCOPE)
endfunction()
