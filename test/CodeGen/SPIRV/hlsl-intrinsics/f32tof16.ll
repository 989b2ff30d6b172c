; RUN: clang-f16-dxc -spirv -T lib_6_8 -O0 %s | FileCheck %s
; RUN: clang-f16 -target spirv-unknown-vulkan1.3-library -S %s -o - | FileCheck %s
; RUN: clang-f16-dxc -spirv -T lib_6_8 -fspv-target-env=universal1.5 %s -Fo %t

; RUN: sed 's/<2 x float>/<2 x double>/g; s/ float / double /; s/(float/(double/' %s > %t.ll
; RUN: rm %t && not clang-f16-dxc -spirv -T lib_6_8 %t.ll -Fo %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WRONG
; RUN: test ! -e %t
; WRONG: error: invalid type for 'llvm.spv.packhalf2x16.i32.v2f32': i32 (<2 x double>)

; CHECK: [[GLSL:%.*]] = OpExtInstImport "GLSL.std.450"

; CHECK-LABEL: %one = OpFunction %uint
; CHECK-NEXT: [[X:%.*]] = OpFunctionParameter %float
; CHECK-NEXT: OpLabel
; CHECK-NEXT: [[PAIR:%.*]] = OpCompositeConstruct %v2float [[X]] %float_0
; CHECK-NEXT: [[HALF:%.*]] = OpExtInst %uint [[GLSL]] PackHalf2x16 [[PAIR]]
; CHECK-NEXT: OpReturnValue [[HALF]]
define i32 @one(float %x) {
  %pair = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %half = call i32 @llvm.spv.packhalf2x16.i32.v2f32(<2 x float> %pair)
  ret i32 %half
}

; CHECK-LABEL: %two = OpFunction %uint
; CHECK-DAG: [[X:%.*]] = OpCompositeExtract %float {{%.*}} 0
; CHECK-DAG: [[Y:%.*]] = OpCompositeExtract %float {{%.*}} 1
; CHECK-NEXT: [[PAIR:%.*]] = OpCompositeConstruct %v2float [[X]] [[Y]]
; CHECK-NEXT: [[HALVES:%.*]] = OpExtInst %uint [[GLSL]] PackHalf2x16 [[PAIR]]
; CHECK-NEXT: OpReturnValue [[HALVES]]
define i32 @two(<2 x float> %pair) {
  %halves = call i32 @llvm.spv.packhalf2x16.i32.v2f32(<2 x float> %pair)
  ret i32 %halves
}

; CHECK-LABEL: %inverse = OpFunction %v2float
; CHECK: OpExtInst %v2float [[GLSL]] UnpackHalf2x16
define <2 x float> @inverse(i32 %halves) {
  %pair = call <2 x float> @llvm.spv.unpackhalf2x16(i32 %halves)
  ret <2 x float> %pair
}

declare i32 @llvm.spv.packhalf2x16.i32.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.unpackhalf2x16(i32)
