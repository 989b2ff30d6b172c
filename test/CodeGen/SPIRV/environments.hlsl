// RUN: clang-f16-dxc -spirv -T cs_6_2 -enable-16bit-types %s | FileCheck %s --check-prefix=OLD
// RUN: clang-f16-dxc -spirv -T cs_6_2 -enable-16bit-types -fspv-target-env=vulkan1.2 %s \
// RUN:   | FileCheck %s --check-prefix=NEW --implicit-check-not=OpExtension

// OLD: ; Version: 1.0
// OLD: OpExtension "SPV_KHR_16bit_storage"
// OLD: OpEntryPoint GLCompute %main "main" %gl_GlobalInvocationID{{$}}
// OLD: OpExecutionMode %main LocalSize 8 4 2
// OLD: OpDecorate %type_Out BufferBlock

// NEW: ; Version: 1.5
// NEW: OpEntryPoint GLCompute %main "main" %gl_GlobalInvocationID %Out{{$}}
// NEW: %Out = OpVariable {{%.*}} StorageBuffer

// RUN: rm -f %t
// DEFINE: %{refuse} = not clang-f16-dxc -spirv %s -Fo %t
// RUN: %{refuse} -T cs_6_0 -fspv-target-env=vulkan9 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: %{refuse} -T lib_6_3 -fspv-target-env=vulkan1.3 2>&1 | FileCheck %s --check-prefix=LIBRARY
// RUN: %{refuse} -T cs_6_0 -DWAVE 2>&1 | FileCheck %s --check-prefix=WAVE
// RUN: test ! -e %t
// UNKNOWN: error: unknown SPIR-V target environment 'vulkan9'
// LIBRARY: error: Vulkan takes no module that exports functions

RWStructuredBuffer<half> Out;

export half twice(half X) { return X + X; }

[shader("compute")] [numthreads(8, 4, 2)] void main(uint I : SV_DispatchThreadID) {
  Out[I] = twice(Out[I]);
#ifdef WAVE
  // WAVE: environments.hlsl:[[@LINE+1]]:12: error: wave operations need -fspv-target-env=vulkan1.1
  Out[I] = WaveActiveSum(Out[I]);
#endif
}
