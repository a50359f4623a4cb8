# lockstep_instrument(TARGET...)
#
# Compiles each target with callbacks for its edges and comparisons, which guide the campaigns and
# the tests of any program that holds it. For an interface library, that goes for whatever links it.
# The name given to lockstep_add_programs or lockstep_add_properties stands for its sources.
function(lockstep_instrument)
    if(ARGC EQUAL 0)
        message(FATAL_ERROR "lockstep_instrument needs a target")
    endif()
    _lockstep_instrumentation(options runtime ${CMAKE_CXX_COMPILER_ID})
    set(options "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>")
    foreach(target IN LISTS ARGN)
        if(NOT TARGET ${target})
            message(FATAL_ERROR "lockstep_instrument: there is no target ${target}")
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
        if(type STREQUAL INTERFACE_LIBRARY)
            set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
                "$<BUILD_INTERFACE:${options}>")
        elseif(imported)
            message(FATAL_ERROR "lockstep_instrument: ${target} is already built. "
                "Build it from source, or instrument a target that includes its headers")
        else()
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
    elseif(NOT compiler STREQUAL Clang)
        message(FATAL_ERROR "lockstep_instrument needs g++ or clang")
    endif()
    set(${options_name} "${options}" PARENT_SCOPE)
    set(${runtime_name} ${runtime} PARENT_SCOPE)
endfunction()
