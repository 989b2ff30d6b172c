// Every stage has f32tof16, which -emit-llvm shows.
// RUN: clang-f16-dxc -T vs_6_0 -E vertex -emit-llvm %s | FileCheck %s --check-prefix=DX
// RUN: clang-f16-dxc -T ps_6_0 -E pixel -emit-llvm %s | FileCheck %s --check-prefix=DX
// RUN: clang-f16-dxc -T vs_6_0 -E vertex -emit-llvm -spirv %s | FileCheck %s --check-prefix=SPV
// RUN: clang-f16-dxc -T ps_6_0 -E pixel -emit-llvm -spirv %s | FileCheck %s --check-prefix=SPV
// DX: @llvm.dx.legacyf32tof16
// SPV: @llvm.spv.packhalf2x16

float4 vertex(float4 position : POSITION) : SV_Position { return f16tof32(f32tof16(position)); }

Texture2D Colors;
SamplerState Linear;

uint4 pixel(float4 position : SV_Position) : SV_Target {
  return f32tof16(Colors.Sample(Linear, position.xy) + ddx(position.z));
}
