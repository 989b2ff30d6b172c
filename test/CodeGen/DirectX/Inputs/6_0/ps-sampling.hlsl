// Across this quad the coordinates move by two texels, which is level 1.

// DISPATCH: 4
// BIND: t0 2d f32 size=4,4 levels=3 = 0..15  20..23  30
// BIND: s1 sampler
// BIND: s2 sampler less
// BIND: in.UV0 buffer f32x2 = 0.125 0.125  0.625 0.125  0.125 0.625  0.625 0.625
// BIND: out.SV_Target0 buffer f32x4 size=4
// BIND: out.SV_Target1 buffer f32x4 size=4
// BIND: out.SV_Target2 buffer f32x3 size=4
// EXPECT: out.SV_Target0 = 20 0 30 21  21 2 30 21  22 8 30 23  23 10 30 23
// EXPECT: out.SV_Target1 = 0 1 2 4  0 1 2 4  1 1 2 4  1 1 2 4
// EXPECT: out.SV_Target2 = 20 1 20  21 1 21  22 1 22  23 1 23

Texture2D<float> Image : register(t0);
SamplerState Nearest : register(s1);
SamplerComparisonState Less : register(s2);

[shader("pixel")]
void main(float2 UV : UV, out float4 Targets[2] : SV_Target0,
          out float3 Checked : SV_Target2) {
  Targets[0] = float4(Image.Sample(Nearest, UV),
                      Image.SampleBias(Nearest, UV, -100),
                      Image.Sample(Nearest, UV, 0, 2),
                      Image.Sample(Nearest, UV, int2(1, 0)));
  Targets[1] = float4(Image.SampleCmp(Less, UV, 21.5),
                      Image.CalculateLevelOfDetail(Nearest, UV),
                      Image.CalculateLevelOfDetail(Nearest, 8 * UV),
                      Image.CalculateLevelOfDetailUnclamped(Nearest, 8 * UV));
  uint Status;
  Checked.x = Image.Sample(Nearest, UV, 0, 0, Status);
  Checked.y = CheckAccessFullyMapped(Status);
  Checked.z = Image.SampleGrad(Nearest, UV, 0.01, 0.01, 0, 1);
}
