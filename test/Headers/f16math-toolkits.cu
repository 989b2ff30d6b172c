// The overloads live with those of CUDA's and HIP's own headers.

// REQUIRES: cuda, hip
// RUN: clang-f16++ -fsyntax-only --offload-arch=sm_80 -include cuda_fp16.h %s
// RUN: clang-f16++ -fsyntax-only --offload-arch=gfx90a -x hip -include hip/hip_runtime.h %s

#include <f16math.h>

template <class T> __host__ __device__ void use(T *P) {
  static_assert(__is_same(decltype(std::exp(*P)), T));
  *P = std::exp(*P) + sqrt(*P) + pow(*P, *P);
}

__global__ void kernel(_Float16 *H, __bf16 *B, float *F) {
  use(H), use(B), use(F);
}
void host(_Float16 *H, __bf16 *B, float *F) { use(H), use(B), use(F); }
