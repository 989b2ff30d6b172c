; Each step runs alone, by its name.
; DEFINE: %{step} = opt -load-pass-plugin %plugin -S %s -passes
; RUN: %{step}=f16-hide-widenings | FileCheck %s --check-prefix=HIDE
; RUN: %{step}=f16-guard-widenings | grep -c 'call.*arithmetic.fence' | grep -x 1
; RUN: %{step}=f16-guard-results | FileCheck %s --check-prefix=GUARD
; RUN: %{step}=f16-guard-results,f16-drop-guards | not grep 'call.*canonicalize'
; RUN: %{step}=f16-expand | not grep -E 'fptrunc|fpext'
; RUN: %{step}=f16-retype-signatures | FileCheck %s --check-prefix=RETYPE

target triple = "x86_64-linux-gnu"

; HIDE-LABEL: @open(
; HIDE-NOT:   fpext
; RETYPE:     define half @open(half %x)
define half @open(bfloat %x) {
  %wide = fpext bfloat %x to float
  %square = fmul float %wide, %wide
  %r = fptrunc float %square to half
  ret half %r
}

; HIDE-LABEL: @closed(
; HIDE:       fpext bfloat
define bfloat @closed(bfloat %x) {
  %wide = fpext bfloat %x to float
  %square = fmul float %wide, %wide
  %r = fptrunc float %square to bfloat
  ret bfloat %r
}

; GUARD:     @llvm.canonicalize.f16(half %large)
; GUARD-NOT: @llvm.canonicalize.f16(half %small)
define half @convert(i32 %n, i16 %m) {
  %large = sitofp i32 %n to half
  %small = sitofp i16 %m to half
  %r = fadd half %large, %small
  ret half %r
}
