f16_add_library(Sema f16Basic)
