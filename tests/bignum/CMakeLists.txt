add_executable(bignum_tests
  ../support/pocl_settings.cpp
  batch_test.cpp
  cards_test.cpp
  correlator_test.cpp
  fixed_point_test.cpp
  launch_log.cpp
  launch_sizer_test.cpp
  lengths_test.cpp
  machine_test.cpp
  multiplier_test.cpp
  portability_test.cpp
  simulated_test.cpp
  stall_test.cpp
  waiting_test.cpp
  winners_test.cpp
  word_layout_test.cpp)
lehmer_compile_options(bignum_tests)
target_compile_options(bignum_tests PRIVATE -O0)
target_compile_definitions(bignum_tests PRIVATE ${cross_compilers})
target_include_directories(bignum_tests PRIVATE ..)
target_link_libraries(bignum_tests PRIVATE lehmer_bignum_internals GTest::gmock GTest::gtest_main ${CMAKE_DL_LIBS})
gtest_discover_tests(bignum_tests TEST_FILTER "-Simulated.*" DISCOVERY_TIMEOUT 60)
add_oclgrind_test(bignum_tests Simulated)

foreach(bench IN ITEMS instruction_bench product_bench)
  add_executable(${bench} ${bench}.cpp)
  lehmer_compile_options(${bench})
  target_link_libraries(${bench} PRIVATE lehmer::bignum)
endforeach()
