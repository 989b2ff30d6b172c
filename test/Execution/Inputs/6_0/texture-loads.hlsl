// Each texel holds its own position in the job's list.

// BIND: t1 1d f32 size=4 levels=2 = 0..5
// BIND: t2 1darray u32 size=4,2 = 0..7
// BIND: t3 2d f32x4 size=4,4 levels=2 = 0..79
// BIND: t4 2darray i32x2 size=2,2,3 = -12..11
// BIND: t5 3d f32 size=4,2,2 levels=2 = 0..17
// BIND: t6 texels f32x2 = 0..7
// BIND: t7 2d unorm8x4 size=1,1 = 0 51 255 102
Texture1D<float> Line : register(t1);
Texture1DArray<uint> Lines : register(t2);
Texture2D<float4> Plane : register(t3);
Texture2DArray<int2> Planes : register(t4);
Texture3D<float> Volume : register(t5);
Buffer<float2> Typed : register(t6);
Texture2D Colour : register(t7);

// BIND: u0 buffer f32x4 size=8
RWStructuredBuffer<float4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 within=1e-6 = \
  //   3 5 1 6 \
  //   36 37 38 39 \
  //   72 73 74 75 \
  //   44 45 46 47 \
  //   6 7 -2 -1 \
  //   13 17 6 0 \
  //   4 5 2 3 \
  //   0 0.2 1 0.4
  Out[0] = float4(Line[3], Line.Load(int2(1, 1)), Line.Load(int2(2, 0), -1),
                  Lines[uint2(2, 1)]);
  Out[1] = Plane[uint2(1, 2)];
  Out[2] = Plane.Load(int3(0, 1, 1));
  Out[3] = Plane.Load(int3(1, 3, 0), int2(2, -1));
  Out[4] = float4(Planes[uint3(1, 0, 2)], Planes.Load(int4(1, 0, 1, 0)));
  Out[5] = float4(Volume[uint3(1, 1, 1)], Volume.Load(int4(1, 0, 0, 1)),
                  Volume.Load(int4(1, 0, 1, 0), int3(1, 1, -1)), 0);
  Out[6] = float4(Typed[2], Typed.Load(1));
  Out[7] = Colour[uint2(0, 0)];
}
