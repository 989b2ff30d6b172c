// A native half is multiplied by its divisor's reciprocal only if that is exact.

// RUN: clang-f16-dxc -T ps_6_2 %s | FileCheck %s --check-prefixes=CHECK,MINIMUM
// RUN: clang-f16-dxc -T ps_6_2 %s -enable-16bit-types | FileCheck %s --check-prefixes=CHECK,NATIVE

// CHECK: fmul fast half %{{.*}}, 0xH3400
// MINIMUM: fmul fast half %{{.*}}, 0xH1C04
// NATIVE: fdiv fast half %{{.*}}, 0xH5BF8
min16float2 main(min16float X : X) : SV_Target {
  return min16float2(X / 4, X / 255);
}
