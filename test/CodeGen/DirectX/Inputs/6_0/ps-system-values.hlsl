// BIND: in.SV_Position0 buffer f32x4 = 1 2 0.25 1
// BIND: in.SV_IsFrontFace0 buffer u32 = 0xffffffff
// BIND: in.SV_PrimitiveID0 buffer u32 = 7
// BIND: in.SV_SampleIndex0 buffer u32 = 2
// BIND: in.SV_Coverage0 buffer u32 = 6
// BIND: in.SV_RenderTargetArrayIndex0 buffer u32 = 3
// BIND: in.SV_ViewportArrayIndex0 buffer u32 = 4
// BIND: in.SV_ClipDistance0 buffer f32 = 0.5
// BIND: in.SV_CullDistance0 buffer f32 = 1.5
// BIND: out.SV_Target3 buffer u32x4
// BIND: out.SV_Target7 buffer f32x4
// BIND: out.SV_Depth0 buffer f32
// BIND: out.SV_Coverage0 buffer u32
// BIND: out.SV_StencilRef0 buffer u32
// EXPECT: out.SV_Target3 = 1 7 3 4
// EXPECT: out.SV_Target7 = -0.375 0.125 0.5 1.5
// EXPECT: out.SV_Depth0 = 0.5
// EXPECT: out.SV_Coverage0 = 4
// EXPECT: out.SV_StencilRef0 = 4

struct Pixel {
  float4 Position : SV_Position;
  float Clip : SV_ClipDistance;
  float Cull : SV_CullDistance;
  uint Layer : SV_RenderTargetArrayIndex;
  uint Viewport : SV_ViewportArrayIndex;
  bool Front : SV_IsFrontFace;
  uint Primitive : SV_PrimitiveID;
  uint Sample : SV_SampleIndex;
  uint Coverage : SV_Coverage;
};
struct Result {
  float4 Floats : SV_Target7;
  uint4 Words : SV_Target3;
  float Depth : SV_Depth;
  uint Coverage : SV_Coverage;
  uint Stencil : SV_StencilRef;
};

[shader("pixel")]
Result main(Pixel P) {
  Result R = {float4(GetRenderTargetSamplePosition(P.Sample), P.Clip, P.Cull),
              uint4(P.Front, P.Primitive, P.Layer, P.Viewport),
              P.Position.z * P.Position.y, P.Coverage & 1u << P.Sample,
              GetRenderTargetSampleCount()};
  return R;
}
