; RUN: run-steps -steps=finish %s | FileCheck %s

; A switch that covers every value gains no return.
; CHECK: switch i32 %bit, label %even [
; CHECK-NEXT: i32 1, label %exit
; CHECK-NEXT: ]
; CHECK-COUNT-1: ret i32
; CHECK-NOT: ret i32
define i32 @covered(i32 %x) {
entry:
  %bit = and i32 %x, 1
  switch i32 %bit, label %never [ i32 0, label %even
                                  i32 1, label %exit ]
never:
  unreachable
even:
  br label %exit
exit:
  %result = phi i32 [ 5, %even ], [ 7, %entry ]
  ret i32 %result
}
