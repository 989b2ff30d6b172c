// RUN: clang-f16-dxc -spirv -T ps_6_6 %s | FileCheck %s -DSET=0 -DRESOURCES=2 -DSAMPLERS=3 -DCOUNTERS=4 -DGLOBALS=0
// RUN: clang-f16-dxc -spirv -T ps_6_6 %s -fvk-bind-resource-heap 5 1 -fvk-bind-sampler-heap 6 1 \
// RUN:   -fvk-bind-counter-heap 7 1 -fvk-bind-globals 8 1 \
// RUN:   | FileCheck %s -DSET=1 -DRESOURCES=5 -DSAMPLERS=6 -DCOUNTERS=7 -DGLOBALS=8
// RUN: clang-f16-dxc -spirv -T ps_6_6 %s -auto-binding-space 3 | FileCheck %s --check-prefix=SPACE

// CHECK-DAG: OpDecorate {{%.*Globals}} DescriptorSet [[SET]]
// CHECK-DAG: OpDecorate {{%.*Globals}} Binding [[GLOBALS]]
// SPACE: OpDecorate {{%.*Globals}} DescriptorSet 3
uint Index;
Texture2D Bound : register(t1);

// Each type has an array of its own, at one binding.
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap DescriptorSet [[SET]]
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap Binding [[RESOURCES]]
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap_0 Binding [[RESOURCES]]
// CHECK-DAG: OpDecorate %SamplerDescriptorHeap Binding [[SAMPLERS]]
// CHECK-DAG: OpDecorate %counter_var_ResourceDescriptorHeap DescriptorSet [[SET]]
// CHECK-DAG: OpDecorate %counter_var_ResourceDescriptorHeap Binding [[COUNTERS]]
// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
float4 main(float2 uv : UV, uint which : WHICH) : SV_Target {
  Texture2D image = ResourceDescriptorHeap[NonUniformResourceIndex(which)];
  RWStructuredBuffer<uint> list = ResourceDescriptorHeap[Index];
  SamplerState filter = SamplerDescriptorHeap[Index];
  return image.Sample(filter, uv) + list.IncrementCounter();
}
