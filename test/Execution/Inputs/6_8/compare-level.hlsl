// BIND: t1 2d depth32 size=2,2 levels=2 = 0.1 0.1 0.1 0.1 0.9
// BIND: s2 sampler less
// BIND: u0 buffer f32 size=2
Texture2D<float> Depth : register(t1);
SamplerComparisonState Less : register(s2);
RWStructuredBuffer<float> Out : register(u0);

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint Level : SV_GroupIndex) {
  // EXPECT: u0 = 0 1
  Out[Level] = Depth.SampleCmpLevel(Less, float2(0.25, 0.25), 0.5, Level);
}
