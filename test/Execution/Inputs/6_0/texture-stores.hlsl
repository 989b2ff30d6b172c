// BIND: u0 1d f32 size=4 = 1 2 3 4
// BIND: u1 1darray u32 size=2,2
// BIND: u2 2d f32x4 size=2,2 = 0..15
// BIND: u3 2darray i32 size=2,1,2
// BIND: u4 3d f32x2 size=2,1,2
// BIND: u5 texels u32x4 size=2 = 0..7
RWTexture1D<float> Line : register(u0);
RWTexture1DArray<uint> Lines : register(u1);
RWTexture2D<float4> Plane : register(u2);
RWTexture2DArray<int> Planes : register(u3);
RWTexture3D<float2> Volume : register(u4);
RWBuffer<uint4> Typed : register(u5);

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint X : SV_GroupIndex) {
  // EXPECT: u0 = 4 6 3 4
  Line[X] += Line.Load(X + 2);
  // EXPECT: u1 = 0 7 0 8
  Lines[uint2(1, X)] = 7 + X;
  // EXPECT: u2 = 0..7 6 4 2 0 14 12 10 8
  Plane[uint2(X, 1)] = 2 * Plane[uint2(X, 0)].wzyx;
  // EXPECT: u3 = 0 0 -1 -2
  Planes[uint3(X, 0, 1)] = -1 - int(X);
  // EXPECT: u4 = 0.5 0 0 0 0 0 0.5 1
  Volume[uint3(X, 0, X)] = float2(0.5, X);
  // EXPECT: u5 = 0 1 30 3 4 5 70 7
  Typed[X] = uint4(Typed[X].xy, 10 * Typed[X].w, Typed[X].w);
}
