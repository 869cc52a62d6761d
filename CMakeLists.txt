cmake_minimum_required(VERSION 3.22)
project(lehmer VERSION 0.1.0 DESCRIPTION "Mersenne primality tests on an OpenCL FFT" LANGUAGES CXX)

option(LEHMER_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LEHMER_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/CompileOptions.cmake)
include(cmake/EmbedKernels.cmake)

add_subdirectory(fft)
add_subdirectory(bignum)
add_subdirectory(app)

if(LEHMER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
