// Any word but zero that the host writes is true.

// REQUIRES: lavapipe, run-spirv
// RUN: clang-f16-dxc -spirv -T cs_6_2 %s -Fo %t && run-spirv %t %s
// RUN: clang-f16-dxc -T cs_6_2 %s -Fo %t && run-dxil %t %s

// DISPATCH: 1
// BIND: b0 buffer u32 = 2 0 256 0
// BIND: t1 buffer u32 = 4 0 8 0
// BIND: t2 buffer u32 = 16
// BIND: u3 buffer u32 size=9
// EXPECT: u3 = 1 0 1 1 1 1 1 1 1
struct Flags {
  bool One;
  bool3 Three;
};
cbuffer Constants : register(b0) { Flags Constant; }
StructuredBuffer<Flags> Structured : register(t1);
ByteAddressBuffer Raw : register(t2);
RWStructuredBuffer<uint> Out : register(u3);

[numthreads(1, 1, 1)] void main(uint I : SV_GroupIndex) {
  Flags Copy = Structured[0];
  Out[0] = Constant.One;
  Out[1] = Constant.Three.x;
  Out[2] = Constant.Three.y;
  Out[3] = Constant.Three[I + 1];
  Out[4] = ((uint3)Constant.Three).y;
  Out[5] = Copy.One == Constant.One;
  Out[6] = any(Copy.Three);
  Out[7] = ((uint2)Copy.Three.yx).x;
  Out[8] = Raw.Load<bool>(0);
}
