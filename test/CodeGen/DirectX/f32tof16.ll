; RUN: clang-f16-dxc -T lib_6_3 %s | FileCheck %s
; RUN: clang-f16-dxc -T lib_6_8 -O0 %s | FileCheck %s

; CHECK-LABEL: define i32 @scalar(float %0)
; CHECK-NEXT: [[HALF:%.*]] = call i32 @dx.op.legacyF32ToF16(i32 130, float %0)
; CHECK-NEXT: ret i32 [[HALF]]
define i32 @scalar(float %x) {
  %half = call i32 @llvm.dx.legacyf32tof16.f32(float %x)
  ret i32 %half
}

; CHECK-LABEL: define <2 x i32> @two(<2 x float> %0)
; CHECK-DAG: [[X:%.*]] = extractelement <2 x float> %0, i32 0
; CHECK-DAG: [[Y:%.*]] = extractelement <2 x float> %0, i32 1
; CHECK-DAG: [[HALF_X:%.*]] = call i32 @dx.op.legacyF32ToF16(i32 130, float [[X]])
; CHECK-DAG: [[HALF_Y:%.*]] = call i32 @dx.op.legacyF32ToF16(i32 130, float [[Y]])
; CHECK: [[FIRST:%.*]] = insertelement <2 x i32> undef, i32 [[HALF_X]], i32 0
; CHECK: [[BOTH:%.*]] = insertelement <2 x i32> [[FIRST]], i32 [[HALF_Y]], i32 1
; CHECK: ret <2 x i32> [[BOTH]]
define <2 x i32> @two(<2 x float> %x) {
  %halves = call <2 x i32> @llvm.dx.legacyf32tof16.v2f32(<2 x float> %x)
  ret <2 x i32> %halves
}

; CHECK-LABEL: define <3 x i32> @three(
; CHECK-COUNT-3: call i32 @dx.op.legacyF32ToF16(i32 130,
; CHECK-NOT: call
define <3 x i32> @three(<3 x float> %x) {
  %halves = call <3 x i32> @llvm.dx.legacyf32tof16.v3f32(<3 x float> %x)
  ret <3 x i32> %halves
}

; CHECK-LABEL: define <4 x i32> @four(
; CHECK-COUNT-4: call i32 @dx.op.legacyF32ToF16(i32 130,
; CHECK-NOT: call
define <4 x i32> @four(<4 x float> %x) {
  %halves = call <4 x i32> @llvm.dx.legacyf32tof16.v4f32(<4 x float> %x)
  ret <4 x i32> %halves
}

; CHECK-LABEL: define float @inverse(i32 %0)
; CHECK-NEXT: call float @dx.op.legacyF16ToF32(i32 131, i32 %0)
define float @inverse(i32 %half) {
  %x = call float @llvm.dx.legacyf16tof32.i32(i32 %half)
  ret float %x
}

declare i32 @llvm.dx.legacyf32tof16.f32(float)
declare <2 x i32> @llvm.dx.legacyf32tof16.v2f32(<2 x float>)
declare <3 x i32> @llvm.dx.legacyf32tof16.v3f32(<3 x float>)
declare <4 x i32> @llvm.dx.legacyf32tof16.v4f32(<4 x float>)
declare float @llvm.dx.legacyf16tof32.i32(i32)
