find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

add_library(lehmer_bignum
  gmp_machine.cpp
  mersenne.cpp)
add_library(lehmer::bignum ALIAS lehmer_bignum)
lehmer_compile_options(lehmer_bignum)
target_include_directories(lehmer_bignum PUBLIC include PRIVATE .)
target_link_libraries(lehmer_bignum PUBLIC lehmer::fft PkgConfig::GMP)
