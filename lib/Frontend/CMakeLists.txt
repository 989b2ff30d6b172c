f16_add_library(Frontend f16Sema f16Lowering f16Shader)
