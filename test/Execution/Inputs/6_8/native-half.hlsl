// BIND: t0 buffer f16 = 1 0x3c01 -2.5 65504 0x0001 inf 2048 3
// BIND: b1 buffer f16 = 1..16
// BIND: u2 buffer f16x4 size=4
// BIND: u3 buffer u16 size=6
StructuredBuffer<half4> In : register(t0);
cbuffer Block : register(b1) {
  half First;
  half2 Pair;
  half Fourth;
  half4 Rest;
  half Next;
};
RWStructuredBuffer<half4> Out : register(u2);
RWByteAddressBuffer Bits : register(u3);

groupshared half Shared[4];

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u2 = \
  //   2 0x4001 -5 inf \
  //   2048 2052 2.5 1 \
  //   1 4 8 9 \
  //   -2.5 3 0 0
  half4 A = In[0], B = In[1];
  Out[0] = A + A;
  Out[1] = half4(B.z + A.x, B.z + B.w, abs(A.z), saturate(A.w));
  Out[2] = half4(First, Fourth, Rest.w, Next);
  for (uint I = 0; I < 4; ++I)
    Shared[I] = A[I];
  GroupMemoryBarrierWithGroupSync();
  Out[3] = half4(Shared[uint(A.x + A.x)], Pair.y, 0, 0);

  // EXPECT: u3 = 0x3c01 0x7bff 1 0 0xfffe 0xc100
  Bits.Store<uint16_t2>(0, asuint16(A.yw));
  Bits.Store<uint16_t2>(4, uint16_t2(isinf(B.y), isnan(B.y)));
  Bits.Store<int16_t>(8, int16_t(A.z));
  Bits.Store<uint16_t>(10, uint16_t(f32tof16(float(A.z))));
}
