// FLAGS: -fvk-support-nonzero-base-vertex -fvk-support-nonzero-base-instance
// DRAW: instances=2 first-vertex=3 first-instance=4
// BIND: u0 buffer u32x4 size=2
#define OWN_VERTICES
#include "screen.hlsli"
RWStructuredBuffer<uint4> Seen : register(u0);

// EXPECT: u0 = 1 0 3 4  1 1 3 4
float4 vs(uint vertex : SV_VertexID, uint instance : SV_InstanceID,
          [[vk::builtin("BaseVertex")]] int firstVertex : A,
          [[vk::builtin("BaseInstance")]] int firstInstance : B) : SV_Position {
  if (vertex == 1)
    Seen[instance] = uint4(vertex, instance, firstVertex, firstInstance);
  return corner(vertex);
}
void ps() {}
