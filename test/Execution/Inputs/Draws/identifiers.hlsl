// DRAW: instances=2 first-vertex=3 first-instance=4
// BIND: u0 buffer u32x4 size=3
#define OWN_VERTICES
#include "screen.hlsli"
RWStructuredBuffer<uint4> Seen : register(u0);

// Vulkan's identifiers start at the draw's first.
// EXPECT: u0 = 3 4 3 4  3 5 3 4  0 0 0 0
float4 vs(uint vertex : SV_VertexID, uint instance : SV_InstanceID, uint firstVertex : SV_StartVertexLocation,
          uint firstInstance : SV_StartInstanceLocation, [[vk::builtin("DrawIndex")]] int draw : DRAW,
          [[vk::builtin("DeviceIndex")]] int device : DEVICE) : SV_Position {
  if (vertex == firstVertex)
    Seen[instance - firstInstance + draw + device] = uint4(vertex, instance, firstVertex, firstInstance);
  return corner(vertex);
}
void ps() {}
