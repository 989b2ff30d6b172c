// Lavapipe cannot run the volatile variable of Vulkan 1.3.
// FLAGS: -fspv-target-env=vulkan1.2
// DRAW:
// BIND: o0 2d f32x4 size=2,2
#define OWN_VERTICES
#include "screen.hlsli"

// The triangle covers one pixel of the quad.
float4 vs(uint vertex : SV_VertexID) : SV_Position { return float4(cornerUV(vertex) * 0.625 - 1, 0, 1); }

// EXPECT: o0 within=0.001 = 0 0 1 1
float4 ps([[vk::builtin("HelperInvocation")]] bool helps : HELPS) : SV_Target {
  return float4(helps, IsHelperLane(), ddx_fine(float(helps)), ddy_fine(float(IsHelperLane())));
}
