// What Vulkan lacks is an error at its line.

// DEFINE: %{refuse} = refuse() { not clang-f16-dxc -spirv -T $1_6_8 -E $2 $3 %s 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=$2; }; refuse

// RUN: %{refuse} vs PARTIAL
// PARTIAL: :[[@LINE+1]]:{{.*}} error: 'b' and 'a' must both have a vk::location, or neither
void PARTIAL([[vk::location(1)]] float a : A, float b : B) {}

// RUN: %{refuse} vs OVERLAP
// OVERLAP: :[[@LINE+1]]:{{.*}} error: 'b' overlaps 'a' at location 2
void OVERLAP([[vk::location(1)]] float2x2 a : A, [[vk::location(2)]] float b : B) {}

// RUN: %{refuse} vs UNKNOWN
// UNKNOWN: :[[@LINE+1]]:{{.*}} error: the built-in 'Other' is not supported
void UNKNOWN([[vk::builtin("Other")]] int a : A) {}

// RUN: %{refuse} ps MISPLACED
// MISPLACED: :[[@LINE+1]]:{{.*}} error: the built-in 'DrawIndex' is not an input of this stage
void MISPLACED([[vk::builtin("DrawIndex")]] int a : A) {}

// RUN: %{refuse} vs TYPE
// TYPE: :[[@LINE+1]]:{{.*}} error: the built-in 'PointSize' needs one float
void TYPE([[vk::builtin("PointSize")]] out float2 a : A) { a = 1; }

// RUN: %{refuse} ps COUNT
// COUNT: :[[@LINE+1]]:{{.*}} error: Vulkan has no 'GetRenderTargetSampleCount'
uint COUNT() : SV_Target { return GetRenderTargetSampleCount(); }

// RUN: %{refuse} ps HALF -enable-16bit-types
// HALF: :[[@LINE+1]]:{{.*}} error: Vulkan can evaluate only an interpolated 32-bit input
float HALF(half a : A) : SV_Target { return EvaluateAttributeCentroid(a); }

// RUN: %{refuse} ps APART
Texture2D Image : register(t0);
[[vk::combinedImageSampler]] SamplerState Sampler : register(s0);
// APART: :[[@LINE+1]]:{{.*}} error: the combined sampler 'Sampler' can sample only the combined texture
float4 APART() : SV_Target { return Image.Sample(Sampler, 0); }

// RUN: %{refuse} hs POWER
void constants(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }
[domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(1)]
// POWER: :[[@LINE+1]]:{{.*}} error: Vulkan has no 'pow2' partitioning
[patchconstantfunc("constants")] void POWER() {}
