// DRAW:
// BIND: v0 buffer f32x2 = -1 -1  3 -1  -1 3
// BIND: v1 buffer f32x2 = 1 2  1 2  1 2
// BIND: v2 buffer f32x2 = 3 4  3 4  3 4
// BIND: v4 buffer i32 = -7 0 0
// BIND: o0 2d f32x4 size=2,1
// BIND: o1 2d i32x4 size=2,1
// BIND: o3 2d f32x4 size=2,1
#define OWN_VERTICES
#include "screen.hlsli"

struct Base { float4 position : SV_Position; };
struct Inner { float2x2 basis : BASIS; float3x1 column : COLUMN; };
struct Passed : Base {
  Inner inner;
  float list[2] : LIST;
  int2x2 whole : WHOLE;
  bool2 flags : FLAGS;
  min16int small : SMALL;
  min16float low : LOW;
};

// Nothing supplies location 3, which nothing reads.
Passed vs(float2 at : POSITION, float2x2 basis : BASIS, float unused : UNUSED, int number : NUMBER) {
  Passed result = {at, 0, 1, basis, 5, 6, 7, 8, 9, 1, 2, 3, number, true, false, min16int(number), 0.25};
  return result;
}

// EXPECT: o0 = 2 3 7 8  2 3 7 9
// EXPECT: o1 = -7 1 0 -7  -7 1 0 -7
// EXPECT: o3 = 0.5 0.5 0.25 2  1.5 0.5 0.25 2
float4 ps(Passed p, out int4 integers : SV_Target1, out float4 last : SV_Target3) : SV_Target0 {
  integers = int4(p.whole._22, p.flags, p.small);
  last = float4(p.position.xy, p.low, p.whole._12);
  return float4(p.inner.basis._12, p.inner.basis._21, p.inner.column._31, p.list[uint(p.position.x)]);
}
