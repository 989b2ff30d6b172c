// A discarded pixel writes nothing more, but still serves its quad.

// DISPATCH: 4
// BIND: in.X0 buffer f32 = 1 2 3 4
// BIND: in.SV_Coverage0 buffer u32 = 1 1 1 0
// BIND: u1 buffer u32 size=8
// BIND: out.SV_Target0 buffer f32x4 size=4
// EXPECT: u1 = 0 1 1 1 0 2 0 0
// EXPECT: out.SV_Target0 = 0 1 1 1  0 0 0 0  0 0 0 0  0 0 0 0

RasterizerOrderedStructuredBuffer<uint> Seen : register(u1);

[shader("pixel")] [earlydepthstencil]
float4 main(float X : X) : SV_Target {
  Seen[X] = 1;
  clip(float2(1, abs(X - 2) - 0.5));
  if (X == 3)
    discard;
  Seen[4 + X] = 2;
  uint Helper = IsHelperLane();
  return float4(Helper, QuadReadLaneAt(Helper, 1), QuadReadLaneAt(Helper, 2),
                QuadReadLaneAt(Helper, 3));
}
