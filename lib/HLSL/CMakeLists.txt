f16_add_library(HLSL f16Sema f16Shader)
target_include_directories(f16HLSL PRIVATE .)
