// DISPATCH: 2
// BIND: in.POSITION0 buffer f32x2 = 0 0  4 0  0 8  4 8
// BIND: in.SV_DomainLocation0 buffer f32x2 = 0.25 0.5  1 0.75
// BIND: in.SV_PrimitiveID0 buffer u32 = 3 3
// BIND: patch.SV_TessFactor3 buffer f32 = 7
// BIND: patch.SV_InsideTessFactor1 buffer f32 = 2
// BIND: patch.HEIGHT0 buffer f32 = 10
// BIND: out.SV_Position0 buffer f32x4 size=2
// EXPECT: out.SV_Position0 = 1 4 13 14  4 6 13 14

struct Point { float2 Position : POSITION; };
struct Constants {
  float Edges[4] : SV_TessFactor;
  float Inside[2] : SV_InsideTessFactor;
  float Height : HEIGHT;
};

[shader("domain")] [domain("quad")]
float4 main(Constants C, float2 At : SV_DomainLocation,
            const OutputPatch<Point, 4> P, uint Patch : SV_PrimitiveID)
    : SV_Position {
  return float4(lerp(lerp(P[0].Position, P[1].Position, At.x),
                     lerp(P[2].Position, P[3].Position, At.x), At.y),
                C.Height + Patch, C.Edges[3] * C.Inside[1]);
}
