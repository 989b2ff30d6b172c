find_package(SPIRV-Tools CONFIG REQUIRED)
f16_add_library(Shader f16Numerics SPIRV-Tools-static)
