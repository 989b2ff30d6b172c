f16_add_library(Driver f16Frontend f16HLSL f16Nvcc)
