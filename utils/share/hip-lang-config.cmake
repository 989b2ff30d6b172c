# The HIP runtime, as CMake's HIP language asks for it. Debian 12's own package
# is not where CMake 3.25 looks, and wants a Clang from ROCm beside it.

if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  target_link_libraries(hip-lang::device INTERFACE amdhip64)
  target_link_options(hip-lang::device INTERFACE $<$<LINK_LANGUAGE:HIP>:--hip-link>)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
