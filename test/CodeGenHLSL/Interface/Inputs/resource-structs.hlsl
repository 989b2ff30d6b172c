// The resources in a global struct are bound one by one.

struct Layer {
  Texture2D Color;
  SamplerState Filter;
  Texture2D Masks[2];
};

// SPIRV-DAG: Array: set0 binding0
Texture2D Array[3];
// SPIRV-DAG: Open.Color: set0 binding18
// SPIRV-DAG: Open.Filter: set0 binding19
// DXIL-DAG: Open.Color: t3 space0 x1
// DXIL-DAG: Open.Filter: s0 space0 x1
Layer Open;

// DXIL-DAG: Layers.0.Filter: s2 space0 x1
// DXIL-DAG: Layers.1.Color: t8 space0 x1
// DXIL-DAG: Layers.1.Masks.1: t10 space0 x1
// SPIRV-DAG: Layers[0].Filter: set0 binding6
// SPIRV-DAG: Layers[1].Color: set0 binding9
// SPIRV-DAG: Layers[1].Masks: set0 binding11
Layer Layers[2] : register(t5) : register(s2);

// SPIRV-DAG: Named.Color: set0 binding14
// DXIL-DAG: Named.Color: t20 space0 x1
[[vk::binding(14)]] Layer Named : register(t20);

// DXIL-DAG: Level: at 320
// SPIRV-DAG: $Globals: set0 binding3
// SPIRV-DAG: $Globals.Level: at 0
float Level;
// SPIRV-DAG: Out: set0 binding4
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)] void main() {
  Out[0] = Open.Color.SampleLevel(Open.Filter, 0, Level) + Array[2].Load(0) + Named.Color.Load(0) +
           Layers[1].Color.SampleLevel(Layers[0].Filter, 0, 0) + Layers[1].Masks[1].Load(0);
}
