// RUN: clang-f16 -cc1 -finclude-default-header -triple dxil-pc-shadermodel6.3-library -emit-llvm -disable-llvm-passes -o - %s | FileCheck %s --check-prefixes=CHECK,DX
// RUN: clang-f16 -cc1 -finclude-default-header -triple spirv-unknown-vulkan1.3-library -emit-llvm -disable-llvm-passes -o - %s | FileCheck %s --check-prefixes=CHECK,SPV
// RUN: clang-f16-dxc -T lib_6_8 -enable-16bit-types -O0 -emit-llvm %s | FileCheck %s --check-prefixes=CHECK,DX
// RUN: clang-f16-dxc -T lib_6_8 -spirv -emit-llvm %s | FileCheck %s --check-prefixes=CHECK,SPV

// CHECK-LABEL: define {{.*}} @_Z3onef(
// DX: call i32 @llvm.dx.legacyf32tof16.f32(float %
// SPV: insertelement <2 x float> {{zeroinitializer|<float poison, float 0.0+e\+00>}}, float %{{.*}}, i64 0
// SPV: call i32 @llvm.spv.packhalf2x16.i32.v2f32(<2 x float> %
export uint one(float p) { return f32tof16(p); }

// CHECK-LABEL: define {{.*}} @_Z3twoDv2_f(
// DX: call <2 x i32> @llvm.dx.legacyf32tof16.v2f32(<2 x float> %
// SPV-COUNT-2: call i32 @llvm.spv.packhalf2x16
// SPV-NOT: packhalf2x16
export uint2 two(float2 p) { return f32tof16(p); }

// CHECK-LABEL: define {{.*}} @_Z5threeDv3_f(
// DX: call <3 x i32> @llvm.dx.legacyf32tof16.v3f32(<3 x float> %
// SPV-COUNT-3: call i32 @llvm.spv.packhalf2x16
// SPV-NOT: packhalf2x16
export uint3 three(float3 p) { return __builtin_hlsl_elementwise_f32tof16(p); }

// CHECK-LABEL: define {{.*}} @_Z4fourDv4_f(
// DX: call <4 x i32> @llvm.dx.legacyf32tof16.v4f32(<4 x float> %
// SPV-COUNT-4: call i32 @llvm.spv.packhalf2x16
export uint4 four(float4 p) { return f32tof16(p); }

// The device decides how a constant rounds.
// CHECK-LABEL: define {{.*}} @_Z8constantv(
// DX: call i32 @llvm.dx.legacyf32tof16.f32(
// SPV: call i32 @llvm.spv.packhalf2x16
export uint constant() { return f32tof16(0.7); }
