// BIND: in.SV_ViewID0 buffer u32 = 2
// BIND: in.SV_StartVertexLocation0 buffer i32 = -5
// BIND: in.SV_StartInstanceLocation0 buffer u32 = 6
// BIND: in.HALF0 buffer f16x2 = 1.5 2.5
// BIND: in.SHORT0 buffer i16 = -7
// BIND: t0 buffer f16 = 0.5 0.25
// BIND: out.HALF0 buffer f16x2
// BIND: out.SHORT0 buffer i16
// BIND: out.WORDS0 buffer i32x2
// BIND: out.SV_ShadingRate0 buffer u32
// EXPECT: out.HALF0 = 0.375 0.625
// EXPECT: out.SHORT0 = -8
// EXPECT: out.WORDS0 = -5 6
// EXPECT: out.SV_ShadingRate0 = 2

tbuffer Block : register(t0) { half Unused, Scale; };

[shader("vertex")]
int2 main(inout half2 Half : HALF, inout int16_t Short : SHORT,
          uint View : SV_ViewID, int Vertex : SV_StartVertexLocation,
          uint Instance : SV_StartInstanceLocation,
          out uint Rate : SV_ShadingRate) : WORDS {
  Half *= Scale;
  --Short;
  Rate = View;
  return int2(Vertex, Instance);
}
