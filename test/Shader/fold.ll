; One walk folds what it makes, and what a loop carries back.

; RUN: run-steps -steps=fold %s | FileCheck %s

; CHECK-LABEL: @made
; CHECK-NEXT: [[SUM:%.*]] = add i32 %x, 2
; CHECK-NEXT: ret i32 [[SUM]]
define i32 @made(i32 %x) {
  %a = add i32 %x, 5
  %b = sub i32 %a, 3
  ret i32 %b
}

; CHECK-LABEL: @carried
; CHECK-NOT: phi
; CHECK: ret i32 12
define i32 @carried(i1 %c) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 4, %entry ], [ %same, %loop ]
  %triple = mul i32 %v, 3
  %same = add i32 %v, 0
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %triple
}

; CHECK-LABEL: @unreached
; CHECK-NOT: add
define i32 @unreached() {
entry:
  br label %exit
never:
  %self = add i32 %self, 1
  br label %exit
exit:
  %v = phi i32 [ 0, %entry ], [ %self, %never ]
  ret i32 %v
}

; CHECK-LABEL: @powers
; CHECK-NEXT: [[Q:%.*]] = lshr i32 %x, 3
; CHECK-NEXT: and i32 [[Q]], 3
define i32 @powers(i32 %x) {
  %quotient = udiv i32 %x, 8
  %rest = urem i32 %quotient, 4
  ret i32 %rest
}

; CHECK-LABEL: @narrow_comparison
; CHECK: icmp sgt i32 %x, 255
; CHECK: icmp slt i64 %wide, 4294967296
define i1 @narrow_comparison(i32 %x, i64 %other) {
  %long = sext i32 %x to i64
  %above = icmp slt i64 255, %long
  %wide = add i64 %long, %other
  %below = icmp slt i64 %wide, 4294967296
  %both = and i1 %above, %below
  ret i1 %both
}
