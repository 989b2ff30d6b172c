// RUN: clang-f16-dxc %s -T lib_6_8 -enable-16bit-types -O0 -Fo %t -Fc %t.txt
// RUN: FileCheck %s < %t.txt
// RUN: obj2yaml %t | FileCheck %s --check-prefix=PARTS

// CHECK: target triple = "dxil-ms-dx"
// CHECK: define <4 x i32> @"\01?fn@@YA?AV?$vector@I$03@@V?$vector@M$03@@@Z"(<4 x float>
// CHECK-COUNT-4: call i32 @dx.op.legacyF32ToF16(i32 130, float
// CHECK-NOT: call
// CHECK: !{!"lib", i32 6, i32 8}

// PARTS: Name: SFI0
// PARTS: Name: RDAT
// PARTS: Name: STAT
// PARTS: Name: HASH
// PARTS: Name: DXIL
// PARTS: MajorVersion: 6
// PARTS-NEXT: MinorVersion: 8
// PARTS-NEXT: ShaderKind: 6
export uint4 fn(float4 p1) { return f32tof16(p1); }
