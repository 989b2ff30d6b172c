// DRAW:
// BIND: d0 2d depth32 size=2,1 = 1 0.25
// BIND: u0 buffer u32 size=2
#include "screen.hlsli"
RWStructuredBuffer<uint> Ran : register(u0);

// EXPECT: u0 = 1 0
[earlydepthstencil] void ps(Screen s) { Ran[s.position.x] = 1; }
