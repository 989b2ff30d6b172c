f16_add_library(Shader)
