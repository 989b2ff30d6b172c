// The shape of the group decides which threads make a quad.

// RUN: clang-f16-dxc -spirv -T cs_6_6 -DX=8 -DY=1 %s | FileCheck %s -DVENDOR=KHR -DMODE=Linear
// RUN: clang-f16-dxc -spirv -T cs_6_6 -DX=2 -DY=2 -fspv-extension=SPV_NV_compute_shader_derivatives %s \
// RUN:   | FileCheck %s -DVENDOR=NV -DMODE=Quads
// RUN: not clang-f16-dxc -spirv -T cs_6_6 -DX=3 -DY=2 %s 2>&1 | FileCheck %s --check-prefix=ODD

// CHECK: OpExtension "SPV_[[VENDOR]]_compute_shader_derivatives"
// CHECK-NOT: OpExtension
// CHECK: OpExecutionMode %main DerivativeGroup[[MODE]]
// CHECK: OpDPdx
RWStructuredBuffer<float> Out;
[numthreads(X, Y, 1)] void main(uint I : SV_GroupIndex) {
  // ODD: derivatives.hlsl:[[@LINE+1]]:{{.*}} error: derivatives need a group whose width and height are even
  Out[I] = ddx(Out[I]);
}
