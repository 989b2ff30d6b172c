// DRAW:
// BIND: d0 2d u8 size=4,1
#include "screen.hlsli"

// EXPECT: d0 = 5 15 25 35
uint ps(Screen s) : SV_StencilRef { return s.position.x * 10; }
