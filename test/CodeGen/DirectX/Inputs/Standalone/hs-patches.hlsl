// The patch-constant function reads both the patch and what became of it.

// DISPATCH: 3
// BIND: in.POSITION0 buffer f32x2 = 1 2  3 4  5 6  7 8
// BIND: in.SV_PrimitiveID0 buffer u32 = 5 5 5
// BIND: out.POSITION0 buffer f32x2 size=3
// BIND: patch.SV_TessFactor0 buffer f32
// BIND: patch.SV_TessFactor1 buffer f32
// BIND: patch.SV_TessFactor2 buffer f32
// BIND: patch.SV_InsideTessFactor0 buffer f32
// BIND: patch.CENTRE0 buffer f32x2
// EXPECT: out.POSITION0 = 8 9  10 11  12 13
// EXPECT: patch.SV_TessFactor0 = 8
// EXPECT: patch.SV_TessFactor1 = 10
// EXPECT: patch.SV_TessFactor2 = 12
// EXPECT: patch.SV_InsideTessFactor0 = 15
// EXPECT: patch.CENTRE0 = 4 5

struct Point { float2 Position : POSITION; };
struct Constants {
  float Edges[3] : SV_TessFactor;
  float Inside : SV_InsideTessFactor;
  float2 Centre : CENTRE;
};
static float Scale = 3;

Constants measure(InputPatch<Point, 4> Before, OutputPatch<Point, 3> After,
                  uint Patch : SV_PrimitiveID) {
  Constants C;
  for (int I = 0; I < 3; ++I)
    C.Edges[I] = After[I].Position.x;
  C.Inside = Patch * Scale;
  C.Centre = (Before[0].Position + Before[3].Position) / 2;
  return C;
}

[shader("hull")] [domain("tri")] [partitioning("fractional_odd")]
[outputtopology("triangle_ccw")] [outputcontrolpoints(3)] [maxtessfactor(16)]
[patchconstantfunc("measure")]
Point main(InputPatch<Point, 4> Before, uint I : SV_OutputControlPointID,
           uint Patch : SV_PrimitiveID) {
  Point P = {Before[I + 1].Position + Patch};
  return P;
}
