; RUN: opt -load-pass-plugin %build_dir/lib/libclang-f16-plugin.so -passes=f16-optimise-ptx -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; 2.0 in the high half, and 1.0 in the low one.
; CHECK-LABEL: @lanes(
; CHECK-NEXT: ret i32 1073757184
define i32 @lanes() #0 {
  %r = call i32 asm "{ cvt.rn.f16x2.f32 $0, $2, $1; }", "=r,f,f"(float 1.0, float 2.0)
  ret i32 %r
}

; CHECK-LABEL: @high(
; CHECK-NEXT: ret float 2.0
define float @high() #0 {
  %r = call float asm "{.reg .f16 l,h; mov.b32 {l,h},$1; cvt.f32.f16 $0, h;}", "=f,r"(i32 1073757184)
  ret float %r
}

; 3 - 1, as sm_80 subtracts bfloats.
; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i16 16384
define i16 @constant() #0 {
  %r = call i16 asm "{.reg .b16 c; mov.b16 c, 0xbf80U; fma.rn.bf16 $0,$2,c,$1;}", "=h,h,h"(i16 16448, i16 16256)
  ret i16 %r
}

; A NaN is unordered, and |-1| is 1.
; CHECK-LABEL: @compare(
; CHECK-NEXT: ret i16 15361
define i16 @compare() #0 {
  %is = call i16 asm "{ .reg .pred __$$t; setp.ltu.f16 __$$t, $1, $2; selp.u16 $0, 1, 0, __$$t;}", "=h,h,h"(i16 32767, i16 0)
  %size = call i16 asm "abs.f16 $0, $0;", "=h,0"(i16 -17408)
  %r = add i16 %is, %size
  ret i16 %r
}

; The high lane is the first operand, and .rn stays.
; CHECK-LABEL: @paired(
; CHECK-NOT: asm
; CHECK: asm "cvt.rn.f16x2.f32 $0, $1, $2;", "=r,f,f"(float %y, float %x)
; CHECK-NOT: asm
; CHECK: asm "sub.rn.f16x2 $0, $1, $2;"
; CHECK-NOT: asm
; CHECK: ret
define i32 @paired(float %x, float %y, i16 %s) #0 {
  %a = call i16 asm "{cvt.rn.f16.f32 $0, $1;}", "=h,f"(float %x)
  %b = call i16 asm "{cvt.rn.f16.f32 $0, $1;}", "=h,f"(float %y)
  %l = call i16 asm "{sub.rn.f16 $0,$1,$2;}", "=h,h,h"(i16 %a, i16 %s)
  %h = call i16 asm "{sub.rn.f16 $0,$1,$2;}", "=h,h,h"(i16 %b, i16 %s)
  %r = call i32 asm "{mov.b32 $0, {$1,$2};}", "=r,h,h"(i16 %l, i16 %h)
  ret i32 %r
}

; Packing these operands would cost more than it saves.
; CHECK-LABEL: @unpaired(
; CHECK-COUNT-2: asm "{add.f16
; CHECK-NEXT: asm "{mov.b32
define i32 @unpaired(i16 %a, i16 %b, i16 %c, i16 %d) #0 {
  %l = call i16 asm "{add.f16 $0,$1,$2;}", "=h,h,h"(i16 %a, i16 %b)
  %h = call i16 asm "{add.f16 $0,$1,$2;}", "=h,h,h"(i16 %c, i16 %d)
  %r = call i32 asm "{mov.b32 $0, {$1,$2};}", "=r,h,h"(i16 %l, i16 %h)
  ret i32 %r
}

; None of these is understood, and nothing is left beside them.
; CHECK-LABEL: @kept(
; CHECK-COUNT-10: {{^ *%[0-9]+ = call i16 asm}}
; CHECK-NEXT: ret void
define void @kept() #0 {
  call i16 asm sideeffect "add.f16 $0,$1,$1;", "=h,h"(i16 1)
  call i16 asm "add.f16 $0,$1,$1;", "=h,h,~{memory}"(i16 1)
  call i16 asm "add.sat.f16 $0,$1,$1;", "=h,h"(i16 1)
  call i16 asm "add.ftz.f16 $0,$1,$1;", "=h,h"(i16 1)
  call i16 asm "cvt.rz.f16.f32 $0,$1;", "=h,f"(float 1.0)
  call i16 asm "{add.f16 $0,$1,$1; max.f16 $0,$0,$1;}", "=h,h"(i16 1)
  call i16 asm ".reg .b16 t; add.f16 t,$1,$1; mov.b16 $0,t;", "=h,h"(i16 1)
  call i16 asm "add.f16 $0,$1,outer;", "=h,h"(i16 1)
  call i16 asm "{@p add.f16 $0,$1,$1;}", "=h,h"(i16 1)
  call i16 asm "add.f16x2 $0,{$1,;", "=h,h"(i16 1)
  ret void
}

attributes #0 = { "target-cpu"="sm_80" }
