; Back ends that cannot select these types get none of them.
; RUN: clang-f16 -w -O2 -c %s -o %t.o --target=powerpc64le-linux-gnu
; RUN: clang-f16 -w -O0 -c %s -o %t.o --target=s390x-linux-gnu
; RUN: clang-f16 -w -O2 -c %s -o %t.o --target=mipsel-linux-gnu
; RUN: clang-f16 -w -O2 -c %s -o %t.o --target=wasm32 -msimd128
; RUN: clang-f16 -w -O0 -S -emit-llvm %s -o - --target=wasm32 \
; RUN:   | FileCheck %s --implicit-check-not=half --implicit-check-not=bfloat

; CHECK: define zeroext i16 @square(i16 zeroext %x)
define bfloat @square(bfloat %x) {
  %r = fmul bfloat %x, %x
  ret bfloat %r
}

; CHECK: define <8 x i1> @below(<8 x i16> %a, <8 x i16> %b)
define <8 x i1> @below(<8 x half> %a, <8 x half> %b) {
  %r = fcmp olt <8 x half> %a, %b
  ret <8 x i1> %r
}

; CHECK: define { i16, i32 } @carry(
define { bfloat, i32 } @carry(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %x = phi bfloat [ 1.0, %entry ], [ %y, %loop ]
  %y = call bfloat @square(bfloat %x)
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  %r = insertvalue { bfloat, i32 } zeroinitializer, bfloat %y, 0
  ret { bfloat, i32 } %r
}
