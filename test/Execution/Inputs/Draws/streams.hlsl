// DRAW: vertices=6 corners=6
// BIND: o0 2d f32 size=2,1
#define OWN_VERTICES
#include "screen.hlsli"

struct Dot { float4 position : SV_Position; float value : VALUE; [[vk::builtin("PointSize")]] float size : PSIZE; };
struct Other { float value : OTHER; };

float vs(uint vertex : SV_VertexID) : VALUE { return vertex; }

// Only the first stream is drawn.
[maxvertexcount(2)]
void gs(triangleadj float values[6] : VALUE, inout PointStream<Dot> drawn, inout PointStream<Other> hidden) {
  Dot first = {0.5, 0, 0, 1, values[5], 1};
  Other second = {values[1]};
  drawn.Append(first);
  hidden.Append(second);
}

// EXPECT: o0 = 0 5
float ps(float value : VALUE) : SV_Target { return value; }
