; RUN: opt -load-pass-plugin %build_dir/lib/libclang-f16-plugin.so -passes=f16-lift-ptx,instcombine -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @may_fuse(
; CHECK: fsub contract half
define i16 @may_fuse(i16 %a, i16 %b) {
  %r = call i16 asm "{sub.f16 $0,$1,$2;\0A}", "=h,h,h"(i16 %a, i16 %b)
  ret i16 %r
}

; CHECK-LABEL: @rounds(
; CHECK: fmul <2 x bfloat>
define i32 @rounds(i32 %a, i32 %b) {
  %r = call i32 asm "mul.rn.bf16x2 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}

; 2.0 in the high half, and 1.0 in the low one.
; CHECK-LABEL: @lanes(
; CHECK-NEXT: ret i32 1073757184
define i32 @lanes() {
  %r = call i32 asm "{ cvt.rn.f16x2.f32 $0, $2, $1; }", "=r,f,f"(float 1.0, float 2.0)
  ret i32 %r
}

; CHECK-LABEL: @high(
; CHECK-NEXT: ret float 2.0
define float @high() {
  %r = call float asm "{.reg .f16 l,h; mov.b32 {l,h},$1; cvt.f32.f16 $0, h;}", "=f,r"(i32 1073757184)
  ret float %r
}

; 3 - 1, as sm_80 subtracts bfloats.
; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i16 16384
define i16 @constant() {
  %r = call i16 asm "{.reg .b16 c; mov.b16 c, 0xbf80U; fma.rn.bf16 $0,$2,c,$1;}", "=h,h,h"(i16 16448, i16 16256)
  ret i16 %r
}

; CHECK-LABEL: @compare(
; CHECK: fcmp ult half
define i16 @compare(i16 %a, i16 %b) {
  %r = call i16 asm "{ .reg .pred __$$t; setp.ltu.f16 __$$t, $1, $2; selp.u16 $0, 1, 0, __$$t;}", "=h,h,h"(i16 %a, i16 %b)
  ret i16 %r
}

; CHECK-LABEL: @tied(
; CHECK: fabs.f16
define i16 @tied(i16 %a) {
  %r = call i16 asm "abs.f16 $0, $0;", "=h,0"(i16 %a)
  ret i16 %r
}

; CHECK-LABEL: @flushed_comparison(
; CHECK-NEXT: asm
define i16 @flushed_comparison(i16 %a, i16 %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call i16 asm "{ .reg .pred p; setp.lt.f16 p, $1, $2; selp.u16 $0, 1, 0, p;}", "=h,h,h"(i16 %a, i16 %b)
  ret i16 %r
}

; Each of these stays whole, with nothing left beside it.
; CHECK-LABEL: @kept(
; CHECK-COUNT-10: {{^ *%[0-9]+ = call i16 asm}}
; CHECK-NEXT: ret void
define void @kept(i16 %a, float %f) {
  call i16 asm sideeffect "add.f16 $0,$1,$1;", "=h,h"(i16 %a)
  call i16 asm "add.f16 $0,$1,$1;", "=h,h,~{memory}"(i16 %a)
  call i16 asm "add.sat.f16 $0,$1,$1;", "=h,h"(i16 %a)
  call i16 asm "add.ftz.f16 $0,$1,$1;", "=h,h"(i16 %a)
  call i16 asm "cvt.rz.f16.f32 $0,$1;", "=h,f"(float %f)
  call i16 asm "{add.f16 $0,$1,$1; max.f16 $0,$0,$1;}", "=h,h"(i16 %a)
  call i16 asm ".reg .b16 t; add.f16 t,$1,$1; mov.b16 $0,t;", "=h,h"(i16 %a)
  call i16 asm "add.f16 $0,$1,outer;", "=h,h"(i16 %a)
  call i16 asm "{@p add.f16 $0,$1,$1;}", "=h,h"(i16 %a)
  call i16 asm "add.f16x2 $0,{$1,;", "=h,h"(i16 %a)
  ret void
}
