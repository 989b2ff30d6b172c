// What LLVM takes for impossible or unordered, and a GPU gives a meaning.

// REQUIRES: lavapipe, run-spirv
// RUN: clang-f16-dxc -spirv -T cs_6_6 -fspv-target-env=vulkan1.1 %s -Fo %t && run-spirv %t %s
// RUN: clang-f16-dxc -spirv -T cs_6_6 -fspv-target-env=vulkan1.1 -Od %s -Fo %t && run-spirv %t %s
// RUN: clang-f16-dxc -T cs_6_6 %s -Fo %t && run-dxil %t %s

// DISPATCH: 1
// BIND: t0 buffer u32 = 0 1 0 2
// BIND: u1 buffer u32 size=4
// BIND: u2 buffer u32 size=4
// BIND: u3 buffer u32 size=4
// BIND: u4 buffer u32 size=4
// BIND: u5 buffer f32 size=2
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Quotients : register(u1), Guarded : register(u2),
                         Broken : register(u3), Returned : register(u4);
RWStructuredBuffer<float> Exchanged : register(u5);
groupshared float Shared;

void sumEquals(uint Key, uint I) {
  while (true) {
    if (Key == WaveReadLaneFirst(Key)) {
      Returned[I] = WaveActiveSum(I + 2);
      return;
    }
  }
}

[numthreads(4, 1, 1)] void main(uint I : SV_GroupIndex) {
  uint Key = In[I];

  // A division by zero whose result is not used.
  // EXPECT: u1 = 7 6 7 4
  uint Count = 0;
  [branch] if (Key)
    Count = In[I] + 1;
  uint Quotient = 12 / Count;
  Quotients[I] = select(Count != 0, Quotient, 7);

  // Unrolled, this has indices past the end that are never used.
  // EXPECT: u2 = 0 1 0 7
  uint Pair[2] = {I, 4}, Sum = 0;
  for (uint K = 0; K < 4; ++K)
    [branch] if (K < Key)
      Sum += Pair[K];
  Guarded[I] = Sum;

  // Lanes that leave a loop together make a wave of their own.
  // EXPECT: u3 = 5 2 5 8
  // EXPECT: u4 = 6 3 6 5
  for (;;) {
    if (Key == WaveReadLaneFirst(Key)) {
      Broken[I] = WaveActiveSum(1u << I);
      break;
    }
  }
  sumEquals(Key, I);

  // EXPECT: u5 = 1.5 3.5
  if (I == 0) {
    Shared = 1.5;
    InterlockedExchange(Shared, 2.5, Exchanged[0]);
    InterlockedCompareStoreFloatBitwise(Shared, 2.5, 3.5);
    Exchanged[1] = Shared;
  }
}
