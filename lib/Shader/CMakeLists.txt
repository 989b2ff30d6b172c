find_package(SPIRV-Tools CONFIG REQUIRED)
f16_add_library(Shader SPIRV-Tools-static)
