// Long shaders exhaust no stack, and SPIR-V's rules still hold for them.

// RUN: clang-f16-dxc -T cs_6_0 %s -Fo %t.dxil && run-dxil %t.dxil %s
// RUN: clang-f16-dxc -T cs_6_0 -spirv %s -Fo %t.spv

// With this many blocks the validator sees the instructions without their branches.
// RUN: not clang-f16-dxc -T cs_6_0 -spirv -DWAVE %s 2>&1 | FileCheck %s --check-prefix=WAVE
// WAVE: error: {{.*}}vulkan1.

// RUN: not clang-f16-dxc -T cs_6_0 -spirv -DNEST %s 2>&1 | FileCheck %s --check-prefix=NEST
// NEST: error: SPIR-V cannot nest loops and branches more than 1023 deep

// BIND: u0 buffer u32 size=2
// EXPECT: u0 = 3072 4096
RWStructuredBuffer<uint> Out : register(u0);

#define TIMES4(X) X X X X
#define TIMES1024(X) TIMES4(TIMES4(TIMES4(TIMES4(TIMES4(X)))))

template <int Depth> void nest(uint X) {
  if (Out[Depth] == X) {
    if (Out[X] == Depth)
      nest<Depth - 1>(X);
    Out[X + 1] = Depth;
  }
  Out[X] = Depth;
}
template <> void nest<0>(uint) {}

[numthreads(2, 1, 1)] void main(uint I : SV_GroupIndex) {
#if NEST
  nest<520>(I);
#else
  uint Sum = 0, J;
  TIMES1024(for (J = 0; J <= I; ++J) ++Sum; [unroll] for (J = 0; J < 2; ++J) ++Sum;)
#if WAVE
  Sum = WaveActiveSum(Sum);
#endif
  Out[I] = Sum;
#endif
}
