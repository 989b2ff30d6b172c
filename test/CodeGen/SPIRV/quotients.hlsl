// RUN: clang-f16-dxc -spirv -T ps_6_0 %s | FileCheck %s

// Only a power of two has an exact inverse.
// CHECK-DAG: OpFMul %float {{%.*}} %float_0_25
// CHECK-DAG: OpFDiv %float {{%.*}} %float_3
float2 main(float x : X) : SV_Target { return float2(x / 4, x / 3); }
