// A clockwise triangle that covers the viewport, where uv runs from 0 to 1.
float2 cornerUV(uint vertex) { return float2(vertex % 3 == 1, vertex % 3 == 2) * 2; }
float4 corner(uint vertex) { return float4(cornerUV(vertex) * 2 - 1, 0.5, 1); }

struct Screen { float4 position : SV_Position; float2 uv : TEXCOORD; };

#ifndef OWN_VERTICES
Screen vs(uint vertex : SV_VertexID) {
  Screen result = {corner(vertex), cornerUV(vertex)};
  return result;
}
#endif
