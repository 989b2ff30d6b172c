// Every stage has f32tof16 and gives IR, but only compute gives a binary.
// RUN: clang-f16-dxc -T vs_6_0 -E vertex -emit-llvm %s | FileCheck %s --check-prefix=DX
// RUN: clang-f16-dxc -T ps_6_0 -E pixel -emit-llvm %s | FileCheck %s --check-prefix=DX
// RUN: clang-f16-dxc -T vs_6_0 -E vertex -emit-llvm -spirv %s | FileCheck %s --check-prefix=SPV
// RUN: clang-f16-dxc -T ps_6_0 -E pixel -emit-llvm -spirv %s | FileCheck %s --check-prefix=SPV
// DX: @llvm.dx.legacyf32tof16
// SPV: @llvm.spv.packhalf2x16

// RUN: rm -f %t && not clang-f16-dxc -T ps_6_0 -E pixel %s -Fo %t 2>&1 | FileCheck %s
// RUN: not test -e %t

float4 vertex(float4 position : POSITION) : SV_Position { return f16tof32(f32tof16(position)); }

// Clang cannot pass these in and out, so each stays a plain function.
// RUN: clang-f16-dxc -T vs_6_0 -E derived -emit-llvm %s | grep 'define.*derived'
// RUN: clang-f16-dxc -T vs_6_0 -E nested -emit-llvm -spirv %s | grep 'define.*nested'
struct Base { float4 Position : POSITION; };
struct Derived : Base { float2 Place : TEXCOORD; };
struct Nested { float Fog : FOG; Base Inner; };
float4 derived(Derived In) : SV_Position { return In.Position; }
Nested nested() { return (Nested)0; }

Texture2D Colors;
SamplerState Linear;

// CHECK: stages.hlsl:[[@LINE+1]]:7: error: output for pixel shaders is not supported
uint4 pixel(float4 position : SV_Position) : SV_Target {
  return f32tof16(Colors.Sample(Linear, position.xy) + ddx(position.z));
}
