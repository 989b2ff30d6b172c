// A pixel shader that packs its colour into halves.
Texture2D Scene;
SamplerState Linear;

uint2 main(float2 place : TEXCOORD, min16float4 tint : COLOR) : SV_Target {
  uint4 halves = f32tof16(Scene.Sample(Linear, place) * tint);
  return halves.xz | halves.yw << 16;
}
