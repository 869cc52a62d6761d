find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

add_library(lehmer_bignum
  gmp_machine.cpp
  mersenne.cpp
  squaring/carry_tables.cpp
  squaring/column_pass.cpp
  squaring/lengths.cpp
  squaring/report.cpp
  squaring/transform_machine.cpp
  squaring/word_layout.cpp)
add_library(lehmer::bignum ALIAS lehmer_bignum)
lehmer_compile_options(lehmer_bignum)
lehmer_embed_kernels(lehmer_bignum bignum_kernels lehmer::bignum::kernels
  carry/carry.cl carry/handover.cl carry/records.cl carry/words.cl)
target_include_directories(lehmer_bignum PUBLIC include PRIVATE .)
target_link_libraries(lehmer_bignum PUBLIC lehmer::fft PkgConfig::GMP PRIVATE lehmer_fft_engine)

# Designs and word layouts, for tests and benchmarks.
add_library(lehmer_bignum_engine INTERFACE)
target_include_directories(lehmer_bignum_engine INTERFACE .)
target_link_libraries(lehmer_bignum_engine INTERFACE lehmer_bignum lehmer_fft_engine)
