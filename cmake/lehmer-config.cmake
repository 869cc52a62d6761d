# Gives lehmer::fft, and lehmer::bignum where GMP is installed. Name the component bignum to insist on it.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/lehmer-fft.cmake")

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/lehmer-bignum.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/LookForGmp.cmake")
  if(LEHMER_GMP_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/lehmer-bignum.cmake")
  endif()
endif()

foreach(lehmer_component IN LISTS lehmer_FIND_COMPONENTS)
  if(TARGET lehmer::${lehmer_component})
    set(lehmer_${lehmer_component}_FOUND TRUE)
  elseif(lehmer_FIND_REQUIRED_${lehmer_component})
    set(lehmer_FOUND FALSE)
    set(lehmer_NOT_FOUND_MESSAGE
      "lehmer::${lehmer_component} is not available. The components are fft, and bignum if pkg-config finds gmpxx.")
  endif()
endforeach()
