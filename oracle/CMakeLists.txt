lockstep_library(oracle monomino.cpp shark.cpp)
target_link_libraries(lockstep_oracle PUBLIC lockstep::rules)
