f16_add_library(HLSL f16Sema f16Shader)
target_include_directories(f16HLSL PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT DxcFlags.inc DEPENDS Options/Flags.td VERBATIM
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/Options/Flags.td -o DxcFlags.inc)
target_sources(f16HLSL PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/DxcFlags.inc)
