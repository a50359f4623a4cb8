add_subdirectory(odd_games)
add_subdirectory(toy)
add_subdirectory(odd_properties)
add_subdirectory(guided)
add_subdirectory(frameworks)
add_subdirectory(threads)
lockstep_test_program(lockstep-tests framework/checker_test.cpp framework/parts_test.cpp
    framework/random_test.cpp framework/search_test.cpp framework/shrink_test.cpp
    framework/text_shrinker_test.cpp framework/guide_test.cpp framework/judge_test.cpp
    framework/misbehaviour_test.cpp framework/mutator_test.cpp
    framework/text_test.cpp framework/triage_test.cpp framework/verdict_test.cpp)
target_link_libraries(lockstep-tests PRIVATE lockstep::cli lockstep::options)
lockstep_test_program(lockstep-choice-tests framework/choice_shrinker_test.cpp
    framework/domains_test.cpp framework/matching_test.cpp framework/seeker_test.cpp
    framework/rapidcheck_test.cpp framework/show_test.cpp
    framework/shrink_lists_test.cpp framework/shrink_numbers_test.cpp framework/shrink_repairs_test.cpp
    framework/shrink_trees_test.cpp framework/tolerance_test.cpp)
target_link_libraries(lockstep-choice-tests PRIVATE lockstep::core rapidcheck)
lockstep_unite(lockstep-tests)
lockstep_unite(lockstep-choice-tests)
lockstep_build_quickly(lockstep-tests lockstep-choice-tests)

# One CTest test for each Python file. They run the built programs as a user would.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
set(environment LOCKSTEP_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PYTHONDONTWRITEBYTECODE=1
    LOCKSTEP_CXX=${CMAKE_CXX_COMPILER})
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}}" MATCHES "-fsanitize=address")
    list(APPEND environment LOCKSTEP_SANITIZED=1)
endif()

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS command_tests)
    cmake_path(GET file STEM module)
    string(REPLACE test_ cli. name ${module})
    add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest --verbose ${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    # The cost starts them first, so that no long one is left running alone at the end.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS cli COST 60)
endforeach()
