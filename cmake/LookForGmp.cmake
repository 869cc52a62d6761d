# Sets LEHMER_GMP_FOUND and makes PkgConfig::LEHMER_GMP, names that cannot clash with another project's.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LEHMER_GMP QUIET IMPORTED_TARGET GLOBAL gmpxx)
endif()
