// BIND: t1 2d depth32 size=2,2 = 0.1 0.3 0.5 0.7
// BIND: t2 2darray depth32 size=1,1,2 = 0.2 0.8
// BIND: s3 sampler less
// BIND: s4 sampler less linear
Texture2D<float> Depth : register(t1);
Texture2DArray<float> Depths : register(t2);
SamplerComparisonState Less : register(s3);
SamplerComparisonState SoftLess : register(s4);

// BIND: u0 buffer f32x4 size=4
RWStructuredBuffer<float4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 within=0.01 = \
  //   0 1 0.75 1 \
  //   0 1 0 0 \
  //   1 1 0 0 \
  //   1 1 1 1
  float2 Corner = 0.25, Middle = 0.5;
  Out[0] = float4(Depth.SampleCmpLevelZero(Less, Corner, 0.2),
                  Depth.SampleCmpLevelZero(Less, Corner, 0.05),
                  Depth.SampleCmpLevelZero(SoftLess, Middle, 0.2),
                  Depth.SampleCmpLevelZero(Less, Corner, 0.4, int2(0, 1)));
  Out[1] = float4(Depths.SampleCmpLevelZero(Less, float3(Middle, 0), 0.5),
                  Depths.SampleCmpLevelZero(Less, float3(Middle, 1), 0.5), 0, 0);
  Out[2] = Depth.GatherCmp(Less, Middle, 0.4);
  Out[3] = Depth.GatherCmpRed(Less, Middle, 0.4, int2(0, 1));
}
