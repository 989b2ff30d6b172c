; RUN: run-steps -steps=unroll,simplify %s | FileCheck %s

declare void @use(i32)

; CHECK-LABEL: @doubling
; CHECK-NEXT: entry:
; CHECK-NEXT: call void @use(i32 1)
; CHECK-NEXT: call void @use(i32 2)
; CHECK-NEXT: call void @use(i32 4)
; CHECK-NEXT: ret i32 8
define i32 @doubling() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = shl i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret i32 %next
}

; Two ways in, and two ways round, as `continue` gives.
; CHECK-LABEL: @continued
; CHECK-NOT: !llvm.loop
; CHECK: call void @use(i32 0)
; CHECK-NOT: !llvm.loop
; CHECK: call void @use(i32 1)
; CHECK-NOT: !llvm.loop
define void @continued(i1 %c, i32 %x) {
entry:
  br i1 %c, label %loop, label %other
other:
  call void @use(i32 %x)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 0, %other ], [ %next, %test ], [ %next, %body ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 2
  br i1 %more, label %test, label %exit
test:
  %skip = icmp eq i32 %i, %x
  br i1 %skip, label %loop, label %body, !llvm.loop !1
body:
  call void @use(i32 %i)
  br label %loop, !llvm.loop !1
exit:
  ret void
}

; The first loop's exit is the second's header, and its result outlives both.
; CHECK-LABEL: @adjacent
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 23
define i32 @adjacent() {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i.next, %first ]
  %i.next = add i32 %i, 10
  %i.more = icmp ult i32 %i.next, 20
  br i1 %i.more, label %first, label %second, !llvm.loop !2
second:
  %j = phi i32 [ 0, %first ], [ %j.next, %second ]
  %j.next = add i32 %j, 1
  %j.more = icmp ult i32 %j.next, 3
  br i1 %j.more, label %second, label %exit, !llvm.loop !3
exit:
  %sum = add i32 %i.next, %j.next
  ret i32 %sum
}

; CHECK-LABEL: @tooLong
; CHECK: br i1 %more, {{.*}} !llvm.loop
define void @tooLong() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2000
  br i1 %more, label %loop, label %exit, !llvm.loop !4
exit:
  ret void
}

!0 = distinct !{!0, !5}
!1 = distinct !{!1, !5}
!2 = distinct !{!2, !5}
!3 = distinct !{!3, !5}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.enable"}
