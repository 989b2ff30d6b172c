// RUN: clang-f16-dxc -T cs_6_0 %s | FileCheck %s
// RUN: clang-f16-dxc -T cs_6_0 %s -spirv | FileCheck %s --check-prefix=SPIRV

Texture2DMS<float> Depth;
Texture2DMSArray<float4, 4> Colours;
RWStructuredBuffer<float> Out;

// CHECK: call {{.*}}dx.op.getDimensions
// CHECK-COUNT-2: call {{.*}}dx.op.textureLoad
// CHECK: !"Depth", i32 0, i32 0, i32 1, i32 3, i32 0,
// CHECK: !"Colours", i32 0, i32 1, i32 1, i32 8, i32 4,
// SPIRV: OpImageQuerySamples
// SPIRV-COUNT-2: OpImageFetch {{.*}} Sample
[numthreads(1, 1, 1)]
void main(uint3 At : SV_DispatchThreadID) {
  uint Width, Height, Samples;
  Depth.GetDimensions(Width, Height, Samples);
  Out[0] = Depth.Load(At.xy, Samples - 1) + Colours.Load(At, Width + Height).x;
}
