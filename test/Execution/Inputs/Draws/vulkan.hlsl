// DRAW: sources=2
// BIND: k1 buffer f32 = 3
// BIND: k2 buffer u32 = 0
// BIND: i0 2d f32x4 size=1,1 binding=5 = 1 2 3 4
// BIND: t1 buffer f32 = 10 20 30
// BIND: o0 2d f32x4 size=1,1
#define OWN_VERTICES
#include "screen.hlsli"

[[vk::constant_id(1)]] const float Given = 1;
[[vk::constant_id(2)]] const bool Negates = true;
[[vk::constant_id(3)]] const int Left = -2;
[[vk::input_attachment_index(0)]] [[vk::binding(5)]] SubpassInput Earlier;
tbuffer Table : register(t1) { float First; float Rest[2]; }

float4 vs(uint vertex : SV_VertexID, [[vk::location(6)]] out float a : A,
          [[vk::location(2)]] out float b : B) : SV_Position {
  a = Negates ? -Given : Given, b = Left;
  return corner(vertex);
}

// EXPECT: o0 within=0.001 = 3 -4 30 120
void ps([[vk::location(2)]] float b : X, [[vk::location(6)]] float a : Y,
        [[vk::location(0), vk::index(0)]] out float4 colour : SV_Target0,
        [[vk::location(0), vk::index(1)]] out float4 factor : SV_Target1) {
  colour = float4(a, b, First, Rest[1]);
  factor = Earlier.SubpassLoad();
}
