// A derivative that only one side of a branch uses stays before the branch: the
// model fails if part of a quad is missing.

// DISPATCH: 4
// BIND: in.X0 buffer f32 = 1 3 11 7
// BIND: out.SV_Target0 buffer f32x4 size=4
// BIND: out.SV_Target1 buffer f32x3 size=4
// BIND: out.SV_Target2 buffer f32 size=4
// EXPECT: out.SV_Target0 = 2 10 2 10  2 10 2 4  2 10 -4 10  2 10 -4 4
// EXPECT: out.SV_Target1 = 2 10 12  2 10 12  2 10 12  2 10 12
// EXPECT: out.SV_Target2 = 0 0 20 20

[shader("pixel")]
void main(float X : X, out float4 Exact : SV_Target0,
          out float3 Loose : SV_Target1, out float Late : SV_Target2) {
  Exact = float4(ddx_coarse(X), ddy_coarse(X), ddx_fine(X), ddy_fine(X));
  Loose = float3(ddx(X), ddy(X), fwidth(X));
  float Slope = ddy(2 * X);
  Late = 0;
  [branch] if (X > 5)
    Late = Slope;
}
