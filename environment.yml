# A toolchain for people without Debian:
#   conda env create -f environment.yml && conda activate lockstep && ./run test
name: lockstep
channels:
  - conda-forge
  - nodefaults
dependencies:
  - benchmark
  - catch2  # like doctest; or CMake may find the system's, which this compiler cannot see
  - cli11
  - cmake >=3.22
  - croaring  # for examples/libraries, like fast_float
  - cxx-compiler
  - doctest
  - expat
  - fast_float
  - fmt
  - gcovr  # the system's may be too old for this compiler
  - gmock
  - gtest
  - libutf8proc
  - ninja
  - nlohmann_json
  - python >=3.9
  - rapidcheck
  - yaml
