// DRAW:
// BIND: o0 2d f32x4 size=1,1
#define OWN_VERTICES
#include "screen.hlsli"

struct Modes {
  float4 position : SV_Position;
  float deep : A;
  noperspective float even : B;
  nointerpolation float first : C;
  centroid float middle : D;
};
Modes vs(uint vertex : SV_VertexID) {
  float x = vertex == 1 ? 8 : 1;
  Modes result = {corner(vertex) * (vertex == 1 ? 2 : 1), x, x, x, x};
  return result;
}

// The pixel is a quarter of the way to the second vertex, or in perspective a seventh.
// EXPECT: o0 within=0.001 = 2 2.75 1 2
float4 ps(Modes m) : SV_Target { return float4(m.deep, m.even, m.first, m.middle); }
