// Each lane takes 32 bits. In DXIL a cbuffer's row holds only one precision.

cbuffer Rows {
  float Full;
  // DXIL-DAG: Low: at 16
  // SPIRV-DAG: Rows.Low: at 4
  min16float Low;
  // DXIL-DAG: Pair: at 20
  // SPIRV-DAG: Rows.Pair: at 8
  min16int2 Pair;
  // DXIL-DAG: Wide: at 32
  // SPIRV-DAG: Rows.Wide: at 16
  half Wide;
}

struct Element {
  min16float3 Color;
  // DXIL-DAG: Count: at 12
  // SPIRV-DAG: Element.Count: at 12
  min16uint Count;
  // DXIL-DAG: Weight: at 16
  // SPIRV-DAG: Element.Weight: at 16
  float Weight;
};
RWStructuredBuffer<Element> Elements;

typedef int Composites[sizeof(Element) == 20 && sizeof(min16float3) == 12 && sizeof(min16int2x2) == 16 ? 1 : -1];
typedef int Scalars[sizeof(min16float) == 2 && sizeof(min16uint[3]) == 6 && sizeof(half) == 4 ? 1 : -1];

// SPIRV-DAG: Halves: set0 binding2 Rgba16f
RWTexture2D<half4> Halves;
// SPIRV-DAG: Floats: set0 binding3 Rg16f
RWTexture2D<min16float2> Floats;
// SPIRV-DAG: Unsigned: set0 binding4 R16ui
RWBuffer<min16uint> Unsigned;
// SPIRV-DAG: Read: set0 binding5 R16f
Buffer<half> Read;
// SPIRV-DAG: Three: set0 binding6
RWBuffer<half3> Three;
// SPIRV-DAG: Chosen: set0 binding7 Rgba8
[[vk::image_format("rgba8")]] RWTexture2D<float4> Chosen;

[numthreads(1, 1, 1)] void main(uint2 At : SV_DispatchThreadID) {
  Elements[0].Weight = Full + Low + Pair.y + Wide + Read[0];
  Halves[At] = 1;
  Floats[At] = 2;
  Unsigned[0] = 3;
  Three[0] = 4;
  Chosen[At] = 5;
}
