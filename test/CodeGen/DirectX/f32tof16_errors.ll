; A call of the intrinsic with any other type is an error, and leaves no file.

; DEFINE: %{refuse} = refuse() { \
; DEFINE:   sed "s/RESULT/$1/; s/OPERANDS/$2/" %s > %t.ll && \
; DEFINE:   not clang-f16-dxc -T lib_6_8 %t.ll -Fo %t.dxil 2>&1 | FileCheck %s && \
; DEFINE:   test ! -e %t.dxil; }; refuse

; RUN: rm -f %t.dxil
; RUN: %{refuse} i32 "double %%x"
; RUN: %{refuse} i32 "half %%x"
; RUN: %{refuse} i32 "i32 %%x"
; RUN: %{refuse} i16 "float %%x"
; RUN: %{refuse} float "float %%x"
; RUN: %{refuse} i32 ""
; RUN: %{refuse} i32 "float %%x, float %%y"
; RUN: %{refuse} i32 "<2 x float> %%x"
; RUN: %{refuse} "<2 x i32>" "float %%x"
; RUN: %{refuse} "<2 x i32>" "<3 x float> %%x"
; RUN: %{refuse} "<2 x i32>" "<2 x double> %%x"

; CHECK: error: invalid type for 'llvm.dx.legacyf32tof16'

define RESULT @wrong(OPERANDS) {
  %half = call RESULT @llvm.dx.legacyf32tof16(OPERANDS)
  ret RESULT %half
}

declare RESULT @llvm.dx.legacyf32tof16(OPERANDS)
