// CUB and Thrust take our types as floats.

// REQUIRES: cuda
// RUN: clang-f16++ -O1 --offload-arch=sm_80 --cuda-device-only -S %s -o - | FileCheck %s

#include <f16math.h>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

static_assert(cuda::std::numeric_limits<_Float16>::max() == 65504);
static_assert(cuda::std::numeric_limits<__bf16>::digits == 8);
static_assert(cub::Traits<__bf16>::LOWEST_KEY == 0xffff);

// CHECK-DAG: .entry {{.*}}DeviceRadixSort{{.*}}DF16_
// CHECK-DAG: .entry {{.*}}DeviceReduce{{.*}}DF16b
_Float16 host(_Float16 *F, __bf16 *B, size_t Bytes) {
  thrust::sort(thrust::device, F, F + 1000);
  cub::DeviceReduce::Max(nullptr, Bytes, B, B, 1000);
  return thrust::reduce(thrust::device, F, F + 1000);
}

__global__ void sum(__bf16 *B) {
  *B = cub::BlockReduce<__bf16, 64>().Sum(B[threadIdx.x]);
}
