// A header may declare an acceleration structure for other shaders.
// RUN: clang-f16-dxc -T cs_6_6 %s | FileCheck %s --implicit-check-not=Scene
// RUN: clang-f16-dxc -T cs_6_6 %s -spirv | FileCheck %s --check-prefix=SPIRV
// RUN: not clang-f16-dxc -T cs_6_6 %s -DQUERY 2>&1 | grep "'RayQuery' is not supported"

// CHECK: Out
// SPIRV: OpDecorate %Out Binding 1
RaytracingAccelerationStructure Scene;
RWBuffer<uint> Out;

[numthreads(1, 1, 1)] void main() {
  RaytracingAccelerationStructure Other = ResourceDescriptorHeap[0];
#ifdef QUERY
  RayQuery<0> Query;
#endif
  Out[0] = 1;
}
