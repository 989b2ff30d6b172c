f16_add_library(Nvcc f16Basic)
