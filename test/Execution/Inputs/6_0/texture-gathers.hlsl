// Each texel holds its own position in the job's list. A gather gives the lower
// left, lower right, upper right and upper left texels.

// BIND: t1 2d f32x4 size=4,4 = 0..63
// BIND: t2 2darray u32 size=2,2,2 = 0..7
// BIND: t3 cube f32 size=2,2 = 0..23
// BIND: s4 sampler
// BIND: t5 buffer i32 = 1 -1
Texture2D<float4> Plane : register(t1);
Texture2DArray<uint> Planes : register(t2);
TextureCube<float> Cube : register(t3);
SamplerState Point : register(s4);
StructuredBuffer<int2> Offsets : register(t5);

// BIND: u0 buffer f32x4 size=10
RWStructuredBuffer<float4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 = \
  //   36 40 24 20 \
  //   36 40 24 20 \
  //   37 41 25 21 \
  //   38 42 26 22 \
  //   39 43 27 23 \
  //   48 52 36 32 \
  //   25 29 13 9 \
  //   34 46 10 38 \
  //   6 7 5 4 \
  //   18 19 17 16
  float2 At = 0.5;
  Out[0] = Plane.Gather(Point, At);
  Out[1] = Plane.GatherRed(Point, At);
  Out[2] = Plane.GatherGreen(Point, At);
  Out[3] = Plane.GatherBlue(Point, At);
  Out[4] = Plane.GatherAlpha(Point, At);
  Out[5] = Plane.Gather(Point, At, int2(-1, 1));
  Out[6] = Plane.GatherGreen(Point, At, Offsets[0]);
  Out[7] = Plane.GatherBlue(Point, At, int2(-1, 0), int2(1, 0), int2(0, -1),
                            int2(0, 1));
  Out[8] = Planes.Gather(Point, float3(At, 1));
  Out[9] = Cube.Gather(Point, float3(0, 0, 1));
}
