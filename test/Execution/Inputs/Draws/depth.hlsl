// DRAW:
// BIND: d0 2d depth32 size=2,1 = 1 0.625
#include "screen.hlsli"

// EXPECT: d0 within=0.001 = 0.25 0.625
float ps(Screen s) : SV_Depth { return s.uv.x; }
