// RUN: clang-f16-dxc -spirv -T cs_6_0 %s | FileCheck %s -DT=3 -DU=3 -DC=4
// RUN: clang-f16-dxc -spirv -T cs_6_0 -fvk-t-shift 10 all -fvk-u-shift 20 0 -fvk-b-shift 30 0 %s \
// RUN:   | FileCheck %s -DT=13 -DU=23 -DC=3

// CHECK: OpDecorate %Named DescriptorSet 2
// CHECK-NEXT: OpDecorate %Named Binding 7
[[vk::binding(7, 2)]] Buffer<uint> Named : register(t0);

// CHECK: OpDecorate %Read Binding [[T]]
Texture2D<uint> Read : register(t3);
// CHECK: OpDecorate %Written Binding [[U]]
RWStructuredBuffer<uint> Written : register(u3);
// CHECK: OpDecorate %counter_var_Written Binding [[C]]

// The space is the set, and a shift for another space leaves it alone.
// CHECK: OpDecorate %Block DescriptorSet 1
// CHECK-NEXT: OpDecorate %Block Binding 5
cbuffer Block : register(b5, space1) { uint Member; }

// What has no register takes the first free binding, even if it is unused.
// CHECK-NOT: %Unused
// CHECK: OpDecorate %Open Binding 1
// CHECK: OpDecorate {{%.*Globals}} Binding 2
Texture2D<uint> Unused;
Texture2D<uint> Open[4];
uint Loose;

[numthreads(1, 1, 1)] void main(uint2 I : SV_DispatchThreadID) {
  Written[Written.IncrementCounter()] = Named[0] + Read[I] + Member + Open[I.x][I] + Loose;
}
