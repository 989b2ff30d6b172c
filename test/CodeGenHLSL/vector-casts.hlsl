// Each conversion goes the way of its types' widths.

// RUN: clang-f16-dxc -T lib_6_3 -emit-llvm %s | FileCheck %s

// CHECK: fptrunc {{.*}}<2 x float> {{.*}} to <2 x half>
export min16float2 narrow(float2 V) { return (min16float2)V; }
// CHECK: fpext {{.*}}<2 x half> {{.*}} to <2 x double>
export double2 widen(min16float2 V) { return V; }
// CHECK: fptrunc {{.*}}<2 x double> {{.*}} to <2 x float>
export half2 toHalf(double2 V) { return (half2)V; }
// CHECK: fpext {{.*}}<2 x float> {{.*}} to <2 x double>
export double2 fromHalf(half2 V) { return V; }
