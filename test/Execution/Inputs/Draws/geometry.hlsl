// DRAW: vertices=4 corners=2
// BIND: o0 2darray i32x4 size=2,1,2
#define OWN_VERTICES
#include "screen.hlsli"

struct End { int number : NUMBER; };
struct Corner {
  float4 position : SV_Position;
  int2 numbers : NUMBERS;
  uint primitive : SV_PrimitiveID;
  uint layer : SV_RenderTargetArrayIndex;
};

End vs(uint vertex : SV_VertexID) { End result = {vertex + 1}; return result; }

// Each line has a pixel, and each instance a layer. Had the strip gone on, the first triangle would be
// joined to the second, which lies out of sight.
[instance(2)] [maxvertexcount(6)]
void gs(line End ends[2], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID,
        inout TriangleStream<Corner> stream) {
  for (uint i = 0; i < 6; ++i) {
    float2 at = cornerUV(i) * float2(0.5, 2) + float2(primitive, 0) - 1 + (i < 3 ? 0 : float2(9, -2));
    Corner next = {at, 0, 1, ends[instance].number, ends[1 - instance].number, primitive + 7, instance};
    stream.Append(next);
    if (i == 2)
      stream.RestartStrip();
  }
}

// EXPECT: o0 = 1 2 7 0  3 4 8 0  2 1 7 1  4 3 8 1
int4 ps(Corner c) : SV_Target { return int4(c.numbers, c.primitive, c.layer); }
