; opt runs the lowering by name, and in its default pipelines. Its output suits
; even a back end that knows nothing of bfloat.

; DEFINE: %{opt} = opt -load-pass-plugin %plugin -S %s
; DEFINE: %{expect} = FileCheck %s --implicit-check-not=llvm.exp
; RUN: %{opt} -passes=f16-prepare,f16-lower | %{expect}
; RUN: %{opt} -O0 | %{expect}
; RUN: %{opt} -O2 | %{expect}
; RUN: %{opt} -O2 -mtriple=powerpc64le-linux-gnu | llc | FileCheck %s --check-prefix=PPC

target triple = "x86_64-linux-gnu"

; CHECK-LABEL: define {{.*}}void @grow(
; CHECK: fmul float
; CHECK: store i16
; PPC-LABEL: grow:
; PPC-NOT: {{bl }}
; PPC: sth
define void @grow(ptr %p) {
  %x = load bfloat, ptr %p
  %y = call bfloat @llvm.exp(bfloat %x)
  store bfloat %y, ptr %p
  ret void
}
