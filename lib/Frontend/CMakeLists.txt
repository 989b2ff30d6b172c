f16_add_library(Frontend f16Sema f16Lowering)
