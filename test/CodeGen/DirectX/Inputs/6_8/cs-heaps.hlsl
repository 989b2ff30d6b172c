// Descriptor heaps, and derivatives in a compute shader.

// BIND: t0 2d f32 size=4,4 levels=3 heap=4 = 0..15  20..23  30
// BIND: b1 buffer u32 heap=5 = 4 21.5
// BIND: u2 buffer f32 size=16 heap=6
// BIND: s3 sampler heap=4
// BIND: s4 sampler less heap=0
// EXPECT: u2 = 20 0 1 0.5  21 0 1 0.5  22 0 1 0.5  23 0 1 0.5

struct Constants { uint Image; float Reference; };

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint I : SV_GroupIndex) {
  ConstantBuffer<Constants> C = ResourceDescriptorHeap[5];
  Texture2D<float> Image = ResourceDescriptorHeap[NonUniformResourceIndex(C.Image)];
  RWStructuredBuffer<float4> Out = ResourceDescriptorHeap[6];
  SamplerState Nearest = SamplerDescriptorHeap[4];
  SamplerComparisonState Less = SamplerDescriptorHeap[0];
  float2 UV = float2(I & 1, I >> 1) / 2 + 0.125;
  Out[I] = float4(Image.Sample(Nearest, UV),
                  Image.SampleCmpBias(Less, UV, C.Reference, -1),
                  Image.SampleCmpGrad(Less, UV, C.Reference, float2(1, 0), 0),
                  ddx(UV.x));
}
