f16_add_library(Lowering f16Numerics)
