// DISPATCH: 2
// BIND: in.X0 buffer f32 = 3 5
// BIND: out.X0 buffer f32 size=2
// BIND: patch.SV_TessFactor0 buffer f32
// BIND: patch.SV_TessFactor1 buffer f32
// EXPECT: out.X0 = 5 3
// EXPECT: patch.SV_TessFactor0 = 1
// EXPECT: patch.SV_TessFactor1 = 2

struct Point { float X : X; };

void measure(InputPatch<Point, 2> Ends, out float Factors[2] : SV_TessFactor) {
  Factors[0] = 1;
  Factors[1] = Ends[1].X - Ends[0].X;
}

[shader("hull")] [domain("isoline")] [partitioning("pow2")]
[outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("measure")]
Point main(InputPatch<Point, 2> Ends, uint I : SV_OutputControlPointID) {
  return Ends[1 - I];
}
