find_package(OpenCL REQUIRED)

add_library(lehmer_fft
  opencl/bindings.cpp
  opencl/device.cpp)
add_library(lehmer::fft ALIAS lehmer_fft)
lehmer_compile_options(lehmer_fft)
target_include_directories(lehmer_fft PUBLIC include PRIVATE .)
target_link_libraries(lehmer_fft PUBLIC OpenCL::OpenCL)
