// Includes what is due of the headers that extend CUDA's and HIP's. The
// compiler includes this again after each header that lib/Sema/Toolkit.cpp
// lists, with its __F16_READ_ macro defined. So the order of a program's
// includes does not matter, and none is added to them.

#pragma clang system_header

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {

// What nvcc has and Clang lacks, and the faults of HIP 5.
#ifdef __F16_READ_CUDA_RUNTIME
#include "nvcc.h"
#endif
#if defined(__F16_READ_CUDA_FP16) || defined(__F16_READ_CUDA_BF16)
#include "braces.h"
#endif
#if defined(__F16_READ_HIP_FP16) && defined(__CLANG_F16_HIP5_H)
#include "hip5.h"
#endif

// With <f16math.h>.
#ifdef __F16_JOINS_TOOLKIT
#include "access.h"
#include "types.h"
#ifdef __F16_READ_MMA
#include "wmma.h"
#endif
#ifdef __F16_READ_CUB
#include "cub.h"
#endif
#endif

} // extern "C++"
#endif
