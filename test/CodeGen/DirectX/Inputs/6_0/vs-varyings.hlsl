// Arrays, matrices, nested and derived structs, and minimum precision.

// DISPATCH: 2
// BIND: in.POSITION0 buffer f32x3 = 1 2 3  4 5 6
// BIND: in.WORLD0 buffer f32x2 = 1 2  5 6
// BIND: in.WORLD1 buffer f32x2 = 3 4  7 8
// BIND: in.WEIGHT2 buffer f32 = 10 20
// BIND: in.WEIGHT3 buffer f32 = 30 40
// BIND: in.FLAG0 buffer u32 = 0 7
// BIND: in.SHORT0 buffer i32 = -3 4
// BIND: in.FADE0 buffer f32 = 0.25 0.5
// BIND: in.SV_VertexID0 buffer u32 = 0 1
// BIND: in.SV_InstanceID0 buffer u32 = 9 9
// BIND: out.SV_Position0 buffer f32x4 size=2
// BIND: out.ROWS0 buffer f32x2 size=2
// BIND: out.ROWS1 buffer f32x2 size=2
// BIND: out.INNER0 buffer f32 size=2
// BIND: out.INNER1 buffer u32 size=2
// BIND: out.SHORT0 buffer i32 size=2
// BIND: out.PART0 buffer f32x2 = 0 99 0 99
// BIND: out.SV_ClipDistance0 buffer f32x2 size=2
// BIND: out.SV_CullDistance0 buffer f32 size=2
// BIND: out.SV_RenderTargetArrayIndex0 buffer u32 size=2
// BIND: out.SV_ViewportArrayIndex0 buffer u32 size=2
// EXPECT: out.SV_Position0 = 1 2 3 1  4 5 6 1
// EXPECT: out.ROWS0 = 1 3  5 7
// EXPECT: out.ROWS1 = 2 4  6 8
// EXPECT: out.INNER0 = 10 40
// EXPECT: out.INNER1 = 1 0
// EXPECT: out.SHORT0 = -6 8
// EXPECT: out.PART0 = 3 99  6 99
// EXPECT: out.SV_ClipDistance0 = -1 -2  -4 -5
// EXPECT: out.SV_CullDistance0 = 0.25 0.5
// EXPECT: out.SV_RenderTargetArrayIndex0 = 9 9
// EXPECT: out.SV_ViewportArrayIndex0 = 1 2

struct Base { float3 Position : POSITION; };
struct Vertex : Base {
  float2x2 World : WORLD;
  float Weights[2] : WEIGHT2;
  bool Flag : FLAG;
  min16int Short : SHORT;
  unorm float Fade : FADE;
  float4 Unread : UNREAD;
};
struct Inner { float Weight; bool Flag; };
struct Result {
  float4 Position : SV_Position;
  row_major float2x2 Rows : ROWS;
  Inner Nested : INNER;
  min16int Short : SHORT;
  float2 Part : PART;
  float2 Clip : SV_ClipDistance;
  float Cull : SV_CullDistance;
  uint Layer : SV_RenderTargetArrayIndex;
};

[shader("vertex")]
Result main(Vertex V, uint ID : SV_VertexID, uint Instance : SV_InstanceID,
            out uint Viewport : SV_ViewportArrayIndex) {
  Result R;
  R.Position = float4(V.Position, 1);
  R.Rows = V.World;
  R.Nested.Weight = V.Weights[ID];
  R.Nested.Flag = !V.Flag;
  R.Short = V.Short * 2;
  R.Part.x = V.Position.z;
  R.Clip = -V.Position.xy;
  R.Cull = V.Fade;
  R.Layer = Instance;
  Viewport = ID + 1;
  return R;
}
