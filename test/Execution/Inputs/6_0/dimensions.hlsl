// BIND: t1 1d f32 size=8 levels=2
// BIND: t2 1darray f32 size=4,3
// BIND: t3 2d f32 size=16,4 levels=4
// BIND: t4 2darray f32 size=6,5,7
// BIND: t5 3d f32 size=8,4,2 levels=2
// BIND: t6 cube f32 size=4,4
// BIND: u7 2d f32 size=9,10
// BIND: t8 texels f32 size=11
// BIND: t9 buffer u32 size=12
// BIND: t10 buffer u32 size=5
Texture1D<float> Line : register(t1);
Texture1DArray<float> Lines : register(t2);
Texture2D<float> Plane : register(t3);
Texture2DArray<float> Planes : register(t4);
Texture3D<float> Volume : register(t5);
TextureCube<float> Cube : register(t6);
RWTexture2D<float> Target : register(u7);
Buffer<float> Typed : register(t8);
StructuredBuffer<uint4> Structured : register(t9);
ByteAddressBuffer Raw : register(t10);

// BIND: u0 buffer u32x4 size=7
RWStructuredBuffer<uint4> Out : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  // EXPECT: u0 = \
  //   4 2 4 3 \
  //   2 1 4 11 \
  //   6 5 7 20 \
  //   4 2 1 2 \
  //   4 4 9 10 \
  //   3 16 16 4
  uint A, B, C, D;
  Line.GetDimensions(1, A, B);
  Lines.GetDimensions(C, D);
  Out[0] = uint4(A, B, C, D);
  Plane.GetDimensions(3, A, B, C);
  Typed.GetDimensions(D);
  Out[1] = uint4(A, B, C, D);
  Planes.GetDimensions(A, B, C);
  Raw.GetDimensions(D);
  Out[2] = uint4(A, B, C, D);
  Volume.GetDimensions(1, A, B, C, D);
  Out[3] = uint4(A, B, C, D);
  Cube.GetDimensions(A, B);
  Target.GetDimensions(C, D);
  Out[4] = uint4(A, B, C, D);
  float Width, Height;
  Structured.GetDimensions(A, B);
  Plane.GetDimensions(Width, Height);
  Out[5] = uint4(A, B, Width, Height);
}
