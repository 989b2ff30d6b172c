// Above -Od, a small loop with a constant count is unrolled. The levels differ in nothing else.

// RUN: clang-f16-dxc -T cs_6_0 -Od %s | FileCheck %s --check-prefix=KEPT
// RUN: clang-f16-dxc -T cs_6_0 -O1 %s -Fo %t.1 -Fc %t.txt && FileCheck %s < %t.txt
// RUN: clang-f16-dxc -T cs_6_0 -O2 %s -Fo %t.2 && cmp %t.1 %t.2
// RUN: clang-f16-dxc -T cs_6_0 -O3 %s -Fo %t.3 && cmp %t.1 %t.3

// KEPT: call void @dx.op.bufferStore
// KEPT-NOT: call void @dx.op.bufferStore
// CHECK-COUNT-3: call void @dx.op.bufferStore
// A loop with a barrier stays.
// CHECK: call void @dx.op.barrier
// CHECK-NOT: call void @dx.op.barrier
RWBuffer<uint> Out;

[numthreads(1, 1, 1)] void main() {
  for (uint I = 0; I < 3; ++I)
    Out[I] = I;
  for (uint J = 0; J < 2; ++J)
    AllMemoryBarrierWithGroupSync();
}
