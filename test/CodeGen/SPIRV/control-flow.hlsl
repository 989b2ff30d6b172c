// RUN: clang-f16-dxc -spirv -T cs_6_0 %s | FileCheck %s

RWStructuredBuffer<uint> Out;

[numthreads(4, 1, 1)] void main(uint I : SV_GroupIndex) {
  // CHECK: OpSelectionMerge {{%.*}} DontFlatten
  [branch] if (I == 1)
    Out[0] = 1;

  // CHECK: OpLoopMerge {{%.*}} DontUnroll
  [loop] for (uint K = 0; K < 2; ++K)
    Out[K] += I;

  // The bounds of an inner loop are known once the outer one is unrolled.
  // CHECK-COUNT-12: OpAtomicIAdd
  // CHECK-NOT: OpAtomicIAdd
  [unroll] for (uint A = 2; A <= 8; A *= 2)
    [unroll] for (uint B = A / 2; B > 0; B /= 2)
      [unroll] for (uint C = 0; C < 1; ++C)
        [unroll] for (uint D = 0; D < 1; ++D)
          [unroll] for (uint E = 0; E < 2; ++E)
            InterlockedAdd(Out[B], A + E);

  // A loop whose count is not known passes the hint on, and one may never end.
  // CHECK: OpLoopMerge {{%.*}} Unroll
  // CHECK: OpLoopMerge {{%.*}} None
  [unroll] while (Out[I] != 7)
    ++Out[I];
  for (;;)
    Out[I] = 2;
}
