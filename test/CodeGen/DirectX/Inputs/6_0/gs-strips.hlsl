// DISPATCH: 2
// BIND: in.SV_Position0 buffer f32x4 = 1..12
// BIND: in.SV_PrimitiveID0 buffer u32 = 4 4
// BIND: out.SV_Position0 buffer f32x4 size=4
// BIND: out.SV_PrimitiveID0 buffer u32 size=4
// BIND: out.SV_IsFrontFace0 buffer u32 size=4
// BIND: out.SV_RenderTargetArrayIndex0 buffer u32 size=4
// BIND: out.Cuts buffer u32 size=2
// EXPECT: out.SV_Position0 = 1..8 5..12
// EXPECT: out.SV_PrimitiveID0 = 4 5 4 5
// EXPECT: out.SV_IsFrontFace0 = 1 0 1 0
// EXPECT: out.SV_RenderTargetArrayIndex0 = 0 0 1 1
// EXPECT: out.Cuts = 2 4

struct Vertex {
  float4 Position : SV_Position;
  uint Layer : SV_RenderTargetArrayIndex;
  uint Primitive : SV_PrimitiveID;
  bool Front : SV_IsFrontFace;
};

[shader("geometry")] [maxvertexcount(2)] [instance(2)]
void main(triangle float4 Corners[3] : SV_Position, uint Edge : SV_GSInstanceID,
          uint Primitive : SV_PrimitiveID, inout LineStream<Vertex> Lines) {
  [loop] for (uint I = 0; I < 2; ++I) {
    Vertex V = {Corners[Edge + I], Edge, Primitive + I, I == 0};
    Lines.Append(V);
  }
  Lines.RestartStrip();
}
