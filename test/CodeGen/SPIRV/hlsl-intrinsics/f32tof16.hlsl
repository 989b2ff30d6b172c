// RUN: clang-f16-dxc %s -T lib_6_8 -enable-16bit-types -O0 -spirv \
// RUN:   -fspv-target-env=universal1.5 -Fo %t -Fc %t.txt
// RUN: FileCheck %s < %t.txt
// RUN: clang-f16-dxc %s -T lib_6_8 -spirv -ff16-portable | FileCheck %s --check-prefix=PORTABLE

// CHECK: OpCapability Linkage
// CHECK: OpDecorate %fn LinkageAttributes "fn" Export
// CHECK-LABEL: %fn = OpFunction %v4uint
// CHECK-COUNT-4: OpExtInst %uint {{%.*}} PackHalf2x16
// PORTABLE: %fn = OpFunction
// PORTABLE-NOT: PackHalf2x16
export uint4 fn(float4 p1) { return f32tof16(p1); }

// Two halves for one word take one instruction, in either order.
// CHECK-LABEL: %pair = OpFunction %uint
// CHECK-NEXT: [[X:%.*]] = OpFunctionParameter
// CHECK-NEXT: [[Y:%.*]] = OpFunctionParameter
// CHECK-NEXT: OpLabel
// CHECK-NEXT: [[PAIR:%.*]] = OpCompositeConstruct %v2float [[Y]] [[X]]
// CHECK-NEXT: [[WORD:%.*]] = OpExtInst %uint {{%.*}} PackHalf2x16 [[PAIR]]
// CHECK-NEXT: OpReturnValue [[WORD]]
export uint pair(float x, float y) { return f32tof16(x) << 16 | f32tof16(y); }

// Drivers agree on a float that is a half already.
// CHECK-LABEL: %exact = OpFunction
// CHECK-NEXT: OpLabel
// CHECK-NEXT: OpReturnValue %uint_15360
export uint exact() { return f32tof16(1.0); }

// They do not on others, so only portable code folds those.
// CHECK-LABEL: %inexact = OpFunction
// CHECK: PackHalf2x16
// PORTABLE-LABEL: %inexact = OpFunction
// PORTABLE-NEXT: OpLabel
// PORTABLE-NEXT: OpReturnValue %uint_14745
export uint inexact() { return f32tof16(0.7); }
