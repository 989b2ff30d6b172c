// RUN: clang-f16-dxc -spirv -T lib_6_3 %s | FileCheck %s --implicit-check-not=NoContraction
// RUN: clang-f16-dxc -spirv -T lib_6_3 -Gis %s | FileCheck %s --check-prefix=PRECISE
// RUN: clang-f16-dxc -spirv -T lib_6_3 -ff16-portable %s | FileCheck %s --check-prefix=PRECISE

// CHECK: OpExtInst %float {{%.*}} Fma
// CHECK: OpFMul %float {{%.*}} %float_0_1

// PRECISE: OpDecorate [[PRODUCT:%.*]] NoContraction
// PRECISE-NEXT: OpDecorate [[SUM:%.*]] NoContraction
// PRECISE: [[PRODUCT]] = OpFMul
// PRECISE-NEXT: [[SUM]] = OpFAdd %float [[PRODUCT]]
// PRECISE-NEXT: OpFDiv %float [[SUM]] %float_10
export float tenth(float A, float B, float C) { return mad(A, B, C) / 10; }
