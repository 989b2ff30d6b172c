// DRAW: vertices=2 patch=1
// BIND: o0 2d f32x4 size=2,1
#define OWN_VERTICES
#include "screen.hlsli"

struct Point { float left : LEFT; };
struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
struct Shaded { float4 position : SV_Position; float4 values : VALUES; };

Point vs(uint vertex : SV_VertexID) { Point result = {vertex - 1.0}; return result; }

Patch constants() { Patch result = {2, 2, 2, 4, 2, 6}; return result; }
[domain("quad")] [partitioning("fractional_even")] [outputtopology("triangle_ccw")] [outputcontrolpoints(2)]
[patchconstantfunc("constants")]
Point hs(InputPatch<Point, 1> given, uint index : SV_OutputControlPointID) {
  Point result = {given[0].left + index};
  return result;
}

[domain("quad")]
Shaded ds(const OutputPatch<Point, 2> sides, Patch patch, float2 at : SV_DomainLocation, uint index : SV_PrimitiveID) {
  Shaded result = {lerp(sides[0].left, sides[1].left, at.x), at.y * 2 - 1, 0, 1,
                   at.x, index, patch.edges[3], patch.inside[1]};
  return result;
}

// EXPECT: o0 within=0.001 = 0.5 0 4 6  0.5 1 4 6
float4 ps(Shaded s) : SV_Target { return s.values; }
