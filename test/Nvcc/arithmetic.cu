// The floating-point modes and the targets reach the PTX.

// DEFINE: %{ptx} = clang-f16-nvcc -ptx %s -o -
// RUN: %{ptx} | FileCheck %s --check-prefix=EXACT
// RUN: %{ptx} --use_fast_math | FileCheck %s --check-prefix=FAST
// RUN: %{ptx} --prec-div=false --fmad=false -lineinfo | FileCheck %s --check-prefix=PARTS
// RUN: %{ptx} -G | grep 'target sm_75, debug'
// RUN: %{ptx} -arch=sm_100f -DFAMILY=1000 | grep 'target sm_100f$'
// RUN: %{ptx} -arch=sm_90a -DFAMILY=900 | grep 'target sm_90a$'
// RUN: clang-f16-nvcc -cubin -arch=sm_110 %s -o %t.cubin
// RUN: clang-f16-nvcc -cubin -arch=sm_120f -DFAMILY=1200 %s -o %t.cubin

#if __CUDA_ARCH_FAMILY_SPECIFIC__ != FAMILY
#error
#endif

// EXACT-DAG: sqrt.rn.f32
// EXACT-DAG: div.rn.f32
// EXACT-DAG: fma.rn.f32
// FAST-DAG: sqrt.approx.ftz.f32
// FAST-DAG: div.approx.ftz.f32
// FAST-DAG: tanh.approx.f32
// FAST-DAG: sqrt.rn.f64
// PARTS-DAG: .loc
// PARTS-DAG: div.full.f32
// PARTS-DAG: mul.rn.f32
__global__ void kernel(float *F, double *D) {
  F[0] = sqrtf(F[1]);
  F[2] = F[3] / F[4];
  F[5] = F[6] * F[7] + F[8];
  F[9] = tanhf(F[10]);
  D[0] = sqrt(D[1]);
}
