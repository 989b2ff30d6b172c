// DISPATCH: 4
// BIND: in.UV0 buffer f32x2 = 0 0  16 0  0 32  16 32
// BIND: centroid.UV0 buffer f32x2 = 1..8
// BIND: sample.LIST0 buffer f32 = 10 11
// BIND: sample.LIST1 buffer f32 = 20 21
// BIND: in.WHICH0 buffer u32 = 0 1 1 0
// BIND: in.SV_InnerCoverage0 buffer u32 = 1 1 0 0
// BIND: out.SV_Target0 buffer f32x4 size=4
// BIND: out.SV_DepthLessEqual0 buffer f32 size=4
// EXPECT: out.SV_Target0 = 2 10 3 -4  4 21 19 -4  6 21 3 28  8 10 19 28
// EXPECT: out.SV_DepthLessEqual0 = 1 1 0 0

[shader("pixel")]
float4 main(float2 UV : UV, float List[2] : LIST, uint Which : WHICH,
            uint Inner : SV_InnerCoverage, out float Depth : SV_DepthLessEqual)
    : SV_Target {
  Depth = Inner;
  return float4(EvaluateAttributeCentroid(UV.y),
                EvaluateAttributeAtSample(List[Which], Which),
                EvaluateAttributeSnapped(UV, int2(3, -2)));
}
