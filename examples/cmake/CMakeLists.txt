# cmake -B build -DCMAKE_C_COMPILER=clang-f16 -DCMAKE_CXX_COMPILER=clang-f16++
cmake_minimum_required(VERSION 3.25)
project(activations LANGUAGES C CXX)

add_compile_options(-Wf16)
add_executable(activations main.cpp silu.c)

# The same function as a CUDA or HIP kernel, if such a compiler was named.
set(CUDA_SOURCE silu.cu)
set(HIP_SOURCE silu.hip)
foreach(Language CUDA HIP)
  if(CMAKE_${Language}_COMPILER)
    enable_language(${Language})
    add_library(silu-${Language} STATIC ${${Language}_SOURCE})
  endif()
endforeach()

# CMake has no language for shaders, so each output is a custom command. The
# dependency file makes an edit to an included file rebuild it.
get_filename_component(Tools ${CMAKE_C_COMPILER} DIRECTORY)
find_program(SHADER_COMPILER clang-f16-dxc HINTS ${Tools} REQUIRED)
function(add_shader Output Source)
  add_custom_command(OUTPUT ${Output} DEPENDS ${Source} DEPFILE ${Output}.d VERBATIM
    COMMAND ${SHADER_COMPILER} ${ARGN} -enable-16bit-types -MD -MF ${Output}.d
            -Fo ${Output} ${CMAKE_CURRENT_SOURCE_DIR}/${Source})
endfunction()
add_shader(silu.spv silu.hlsl -T cs_6_2 -spirv)
add_shader(silu.dxil silu.hlsl -T cs_6_2)
add_custom_target(shaders ALL DEPENDS silu.spv silu.dxil)
