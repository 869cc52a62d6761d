find_package(PkgConfig REQUIRED)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3 fftw3l)

add_executable(fft_tests
  ../support/opencl.cpp
  ../support/pocl_settings.cpp
  calls_test.cpp
  checks.cpp
  context_test.cpp
  device_test.cpp
  kernel_files_test.cpp
  program_cache_test.cpp
  recipe_test.cpp
  reference.cpp
  sweep_test.cpp
  transform_test.cpp)
lehmer_compile_options(fft_tests)
target_compile_options(fft_tests PRIVATE -O0)
target_compile_definitions(fft_tests PRIVATE ${cross_compilers} LEHMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(fft_tests PRIVATE ..)
target_link_libraries(fft_tests PRIVATE lehmer_fft_internals PkgConfig::FFTW GTest::gmock GTest::gtest_main ${CMAKE_DL_LIBS})
gtest_discover_tests(fft_tests TEST_FILTER "-Sweep.*:Simulated.*" DISCOVERY_TIMEOUT 60)
add_oclgrind_test(fft_tests Simulated)
add_oclgrind_test(fft_tests Sweep)

add_subdirectory("${PROJECT_SOURCE_DIR}/examples" examples)
foreach(example IN ITEMS big_product blur filter lucas_lehmer polynomial_product)
  lehmer_compile_options(${example})
  add_test(NAME Example.${example} COMMAND ${example})
endforeach()
