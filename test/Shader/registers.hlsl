// A resource without a register takes the first gap that it fits.

// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s
// RUN: not clang-f16-dxc -T cs_6_0 -DSHARED %s 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: not clang-f16-dxc -T cs_6_0 -DFULL %s 2>&1 | FileCheck %s --check-prefix=FULL

// CHECK: Fixed {{.*}} t1
// CHECK: Pair {{.*}} t4
// CHECK: Single {{.*}} t0
// CHECK: Rest {{.*}} t6
// CHECK: Elsewhere {{.*}} t2
Buffer<uint> Fixed[3] : register(t1);
Buffer<uint> Pair[2];
Buffer<uint> Single;
Buffer<uint> Rest[];
#if SHARED
// SHARED: error: 'Elsewhere' shares a register with 'Fixed'
Buffer<uint> Elsewhere : register(t2);
#elif FULL
// FULL: error: no register is free for 'Elsewhere'
Buffer<uint> Elsewhere;
#else
Buffer<uint> Elsewhere : register(t2, space1);
#endif
RWBuffer<uint> Out;

[numthreads(1, 1, 1)] void main(uint I : SV_GroupIndex) {
  Out[0] = Fixed[I][0] + Pair[I][0] + Single[0] + Rest[I][0] + Elsewhere[0];
}
