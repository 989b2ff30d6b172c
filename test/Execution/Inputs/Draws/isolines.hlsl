// DRAW: vertices=1 patch=1
// BIND: u0 buffer u32 size=8
#define OWN_VERTICES
#include "screen.hlsli"

RWStructuredBuffer<uint> Reached : register(u0);
struct Point { float value : VALUE; };

Point vs() { return (Point)1; }

// Two lines, of three segments.
void constants(out float factors[2] : SV_TessFactor) { factors[0] = 2, factors[1] = 3; }
[domain("isoline")] [partitioning("fractional_odd")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")]
Point hs(InputPatch<Point, 1> given) { return given[0]; }

// EXPECT: u0 = 1 1 1 1  1 1 1 1
[domain("isoline")] float4 ds(const OutputPatch<Point, 1> points, float2 at : SV_DomainLocation) : SV_Position {
  Reached[round(at.y * 8 + at.x * 3)] = points[0].value;
  return float4(at, 0, 1);
}
void ps() {}
