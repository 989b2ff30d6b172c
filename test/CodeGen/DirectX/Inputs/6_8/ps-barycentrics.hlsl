// BIND: in.SV_Barycentrics0 buffer f32x3 = 0.5 0.25 0.25
// BIND: in.SV_ShadingRate0 buffer u32 = 5
// BIND: vertex.HEIGHT0 buffer f32 = 2 4 8
// BIND: out.SV_Target0 buffer f16x2
// BIND: out.SV_DepthGreaterEqual0 buffer f32
// EXPECT: out.SV_Target0 = 4 5
// EXPECT: out.SV_DepthGreaterEqual0 = 0.25

[shader("pixel")]
half2 main(float3 Weights : SV_Barycentrics, nointerpolation float Height : HEIGHT,
           uint Rate : SV_ShadingRate, out float Depth : SV_DepthGreaterEqual)
    : SV_Target {
  Depth = Weights.z;
  float3 Heights = {GetAttributeAtVertex(Height, 0),
                    GetAttributeAtVertex(Height, 1),
                    GetAttributeAtVertex(Height, 2)};
  return half2(dot(Weights, Heights), Rate);
}
