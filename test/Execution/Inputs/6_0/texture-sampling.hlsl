// Each texel holds its own position in the job's list.

// BIND: t1 1d f32 size=4 = 0..3
// BIND: t2 1darray f32 size=4,2 = 0..7
// BIND: t3 2d f32 size=4,4 levels=3 = 0..20
// BIND: t4 2darray f32x4 size=2,2,2 = 0..31
// BIND: t5 3d f32 size=2,2,2 = 0..7
// BIND: t6 cube f32 size=2,2 = 0..23
// BIND: t7 cubearray f32 size=1,1,2 = 0..11
Texture1D<float> Line : register(t1);
Texture1DArray<float> Lines : register(t2);
Texture2D<float> Plane : register(t3);
Texture2DArray<float4> Planes : register(t4);
Texture3D<float> Volume : register(t5);
TextureCube<float> Cube : register(t6);
TextureCubeArray<float> Cubes : register(t7);

// BIND: s8 sampler
// BIND: s9 sampler linear
// BIND: s10 sampler wrap
SamplerState Point : register(s8);
SamplerState Linear : register(s9);
SamplerState Wrap : register(s10);

// BIND: u0 buffer f32x4 size=6
RWStructuredBuffer<float4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 within=0.02 = \
  //   1.5 3 1 6 \
  //   9 8.5 18 20 \
  //   7 14.25 18 9 \
  //   20 21 22 23 \
  //   3.5 5 6 0 \
  //   0 10 21 9
  Out[0] = float4(Line.SampleLevel(Linear, 0.5, 0),
                  Line.SampleLevel(Point, 1.3, 0),
                  Line.SampleLevel(Wrap, 1.3, 0),
                  Lines.SampleLevel(Point, float2(0.6, 1), 0));
  float2 At = float2(0.375, 0.625);
  Out[1] = float4(Plane.SampleLevel(Point, At, 0),
                  Plane.SampleLevel(Linear, float2(0.25, 0.625), 0),
                  Plane.SampleLevel(Point, At, 1),
                  Plane.SampleLevel(Point, At, 2));
  Out[2] = float4(
      Plane.SampleLevel(Point, At, 0, int2(2, -1)),
      Plane.SampleLevel(Linear, float2(0.25, 0.75), 0.5),
      Plane.SampleGrad(Point, At, float2(0.5, 0), float2(0, 0.25)),
      Plane.SampleGrad(Point, At, float2(0.25, 0), float2(0, 0.25)));
  Out[3] = Planes.SampleLevel(Point, float3(0.75, 0.25, 1), 0);
  Out[4] = float4(
      Volume.SampleLevel(Linear, float3(0.5, 0.5, 0.5), 0),
      Volume.SampleLevel(Point, float3(0.75, 0.25, 0.75), 0),
      Volume.SampleLevel(Point, float3(0.75, 0.25, 0.25), 0, int3(-1, 1, 1)), 0);
  Out[5] = float4(Cube.SampleLevel(Point, float3(1, 0.5, 0.5), 0),
                  Cube.SampleLevel(Point, float3(-0.5, 1, 0.5), 0),
                  Cube.SampleLevel(Point, float3(-0.5, 0.5, -1), 0),
                  Cubes.SampleLevel(Point, float4(0, -1, 0, 1), 0));
}
