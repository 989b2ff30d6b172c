// A constant gives what the same number gives when it comes from a buffer.

// REQUIRES: lavapipe, run-spirv
// RUN: clang-f16-dxc -spirv -T cs_6_0 %s -Fo %t && run-spirv %t %s
// RUN: clang-f16-dxc -spirv -T cs_6_0 -ff16-portable %s -Fo %t && run-spirv %t %s
// RUN: clang-f16-dxc -T cs_6_0 %s -Fo %t && run-dxil %t %s

// DISPATCH: 1
// BIND: t0 buffer u32 = 0
// BIND: u1 buffer u32 size=12
// EXPECT: u1 = 511 511 511 511 511 511 511 511 511 511 511 511
StructuredBuffer<uint> Zero : register(t0);
RWStructuredBuffer<uint> Same : register(u1);

static const uint Cases[12] = {
    0x3f333333, 0x477fe000, 0x477ff000, 0x47c35000, 0x387fffff, 0x33800000,
    0x33000001, 0x80000000, 0xff800000, 0x7fc07e01, 0xbf80fc00, 0x3f8003ff};

#define AGREES(Bit, F) ((uint)(F(Known) == F(Hidden)) << Bit)
// Lavapipe itself folds a NaN to another than it computes.
#define NARROW(X) (IS_NAN(X) ? 0 : f32tof16(asfloat(X)))
#define WIDEN(X) asuint(f16tof32(X))
#define PAIR(X) (NARROW(X) | NARROW(X ^ 0x80000000) << 16)
#define SATURATE(X) saturate(asfloat(X))
#define IS_NAN(X) isnan(asfloat(X))
#define SIGNED_HIGH(X) firstbithigh((int)X)

[numthreads(1, 1, 1)] void main() {
  [unroll] for (uint I = 0; I < 12; ++I) {
    uint Known = Cases[I], Hidden = Known + Zero[0];
    Same[I] = AGREES(0, NARROW) | AGREES(1, WIDEN) | AGREES(2, PAIR) |
              AGREES(3, SATURATE) | AGREES(4, IS_NAN) | AGREES(5, SIGNED_HIGH) |
              AGREES(6, firstbithigh) | AGREES(7, firstbitlow) | AGREES(8, countbits);
  }
}
