// DRAW: patch=3
// BIND: o0 2d f32x4 size=2,1
#include "screen.hlsli"

struct Point { float4 position : SV_Position; float weight : WEIGHT; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float sum : SUM; };
struct Shaded { float4 position : SV_Position; float3 values : VALUES; };

// It sees what every point's invocation wrote.
Patch constants(InputPatch<Screen, 3> given, const OutputPatch<Point, 3> made, uint patch : SV_PrimitiveID) {
  Patch result = {2, 3, 4, 5, made[0].weight + made[1].weight + made[2].weight + given[1].uv.x + patch};
  return result;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point hs(InputPatch<Screen, 3> given, uint index : SV_OutputControlPointID) {
  Point result = {given[index].position, 10 << index};
  if (index == 1)
    return result;
  result.weight += 100;
  return result;
}

// Its parameters are in another order than the hull shader's outputs.
[domain("tri")] Shaded ds(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points) {
  Shaded result = {at.x * points[0].position + at.y * points[1].position + at.z * points[2].position,
                   at.y, patch.sum, patch.edges[2] * 10 + patch.inside};
  return result;
}

// EXPECT: o0 within=0.001 = 0.125 272 45 0  0.375 272 45 0
float4 ps(Shaded s) : SV_Target { return float4(s.values, 0); }
