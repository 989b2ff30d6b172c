f16_add_library(Tooling f16Frontend f16HLSL f16Nvcc)
