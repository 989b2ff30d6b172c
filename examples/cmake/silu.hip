#include <hip/hip_runtime.h>

#include "silu.cu"
