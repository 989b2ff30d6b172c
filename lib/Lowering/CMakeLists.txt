f16_add_library(Lowering)
