// DRAW:
// BIND: u0 buffer u32 = 3 0
// BIND: o0 2d f32 size=4,1 = 9 9 9 9
#include "screen.hlsli"
RWStructuredBuffer<uint> Counts : register(u0);

// EXPECT: u0 = 3 2
// EXPECT: o0 = 9 1.5 9 3.5
float ps(Screen s) : SV_Target {
  clip(s.position.x - 1);
  for (uint i = 1; i < Counts[0]; ++i)
    if (i * 2 == uint(s.position.x))
      discard;
  InterlockedAdd(Counts[1], 1);
  return s.position.x;
}
