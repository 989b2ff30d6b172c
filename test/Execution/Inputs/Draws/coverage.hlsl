// DRAW:
// BIND: o0 2d u32 size=2,1 = 9 9
#include "screen.hlsli"

// EXPECT: o0 = 9 1
uint ps(Screen s, uint covered : SV_Coverage, out uint kept : SV_Coverage) : SV_Target {
  kept = s.position.x > 1;
  return covered;
}
