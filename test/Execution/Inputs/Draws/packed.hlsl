// FLAGS: -pack-optimized
// DRAW:
// BIND: o0 2d f32x4 size=1,1
#define OWN_VERTICES
#include "screen.hlsli"

struct Packed { float4 position : SV_Position; float2x2 basis : BASIS; float one : ONE; float pair[2] : PAIR; };
Packed vs(uint vertex : SV_VertexID) { Packed result = {corner(vertex), 1, 2, 3, 4, 5, 6, 7}; return result; }

// EXPECT: o0 within=0.001 = 3 5 6 7
float4 ps(Packed p) : SV_Target { return float4(p.basis._21, p.one, p.pair[0], p.pair[1]); }
