# The same as the Makefile: meson setup build --pkg-config-path PREFIX/lib/pkgconfig
project('other_builds', 'cpp', default_options: ['cpp_std=c++20'])

lockstep = dependency('lockstep-gtest')
header = static_library('header', 'header.cpp',
  cpp_args: lockstep.get_variable('instrument_cflags').split())
tests = executable('tests', 'header_test.cpp', link_with: header, dependencies: lockstep,
  link_args: lockstep.get_variable('instrument_libs').split())
test('properties', tests, should_fail: true)
