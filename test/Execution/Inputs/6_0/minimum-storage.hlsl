// A lane of minimum precision takes 32 bits in every kind of buffer.

struct Element {
  min16float3 Color;
  min16int Step;
  min16uint2 Size;
};

// BIND: t0 buffer f32 = 0.5 1.5 2.5 0xfffffffd 0x4 0x5
StructuredBuffer<Element> Elements : register(t0);
// BIND: t1 buffer f32 = 0.25 0.75 1.25 0xfffffffa 0x7 0x8
ByteAddressBuffer Raw : register(t1);
// BIND: b2 buffer f32 = 8.5 9.5 0xfffffff6
cbuffer Constants : register(b2) {
  min16float2 Scale;
  min16int Shift;
}
// BIND: u3 buffer f32 size=6
RWStructuredBuffer<Element> Copy : register(u3);
// BIND: u4 buffer f32 size=9
RWByteAddressBuffer RawCopy : register(u4);
// BIND: u5 buffer f32x2 size=5
RWStructuredBuffer<float2> Out : register(u5);
groupshared Element Shared[2];

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint Zero : SV_GroupIndex) {
  Shared[Zero] = Elements[0];
  Shared[1] = Raw.Load<Element>(0);
  GroupMemoryBarrierWithGroupSync();
  // EXPECT: u3 = 0.25 0.75 1.25 0xfffffffa 0x7 0x8
  Copy[0] = Shared[Zero + 1];
  // EXPECT: u4 = 0.5 1.5 2.5 0xfffffffd 0x4 0x5 8.5 9.5 0xfffffff6
  RawCopy.Store(0, Shared[0]);
  RawCopy.Store(sizeof(Element), Scale);
  RawCopy.Store(32, Shift);

  // Vectors convert between the floating types.
  // EXPECT: u5 = 8.5 9.5  8.5 9.5  8.5 9.5  8.5 9.5  -10 -3
  Out[0] = Scale;
  Out[1] = (half2)Scale;
  Out[2] = (min16float2)(half2)Out[0];
  Out[3] = (min16float2)Out[1];
  Out[4] = min16int2(Shift, Shared[0].Step);
}
