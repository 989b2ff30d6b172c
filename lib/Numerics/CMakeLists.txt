f16_add_library(Numerics)
