; A test after a join is not folded into the branch before it, so both sides
; still meet there. The tests of an else-if chain do become one switch.

; RUN: run-steps -steps=simplify %s | FileCheck %s

declare void @work(i32)

; CHECK-LABEL: @apart
; CHECK-NOT: switch
; CHECK: icmp eq i32 %x, 3
; CHECK-NOT: switch
define void @apart(i32 %x) {
  %first = icmp eq i32 %x, 0
  br i1 %first, label %a, label %join
a:
  call void @work(i32 0)
  br label %join
join:
  br label %next
next:
  %second = icmp eq i32 %x, 3
  br i1 %second, label %b, label %end
b:
  call void @work(i32 1)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @chain
; CHECK: switch
define void @chain(i32 %x) {
  %first = icmp eq i32 %x, 0
  br i1 %first, label %a, label %else
a:
  call void @work(i32 0)
  br label %end
else:
  %second = icmp eq i32 %x, 3
  br i1 %second, label %b, label %end
b:
  call void @work(i32 1)
  br label %end
end:
  ret void
}
