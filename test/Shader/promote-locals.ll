; RUN: run-steps -steps=promote-locals %s | FileCheck %s --implicit-check-not=alloca

; A phi is made only where a load needs one.
; CHECK-LABEL: @branches
; CHECK: join:
; CHECK-NEXT: [[V:%.*]] = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: ret i32 [[V]]
define i32 @branches(i1 %c) {
entry:
  %read = alloca i32
  %unread = alloca i32
  store i32 1, ptr %read
  store i32 1, ptr %unread
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %read
  store i32 2, ptr %unread
  br label %join
join:
  %v = load i32, ptr %read
  ret i32 %v
}

; CHECK-LABEL: @swap
; CHECK: loop:
; CHECK-DAG: [[A:%.*]] = phi i32 [ [[B:%.*]], %loop ], [ 1, %entry ]
; CHECK-DAG: = phi i32 [ {{%.*}}, %loop ], [ 2, %entry ]
; CHECK: ret i32 [[A]]
define i32 @swap(i1 %c) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  br label %loop
loop:
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  store i32 %y, ptr %a
  store i32 %x, ptr %b
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %x
}

; CHECK-LABEL: @indirect
; CHECK-NEXT: ret i32 7
define i32 @indirect() {
  %value = alloca i32
  %address = alloca ptr
  store ptr %value, ptr %address
  %p = load ptr, ptr %address
  store i32 7, ptr %p
  %v = load i32, ptr %value
  ret i32 %v
}

; CHECK-LABEL: @punned
; CHECK-NEXT: alloca i32
define float @punned() {
  %bits = alloca i32
  store i32 1, ptr %bits
  %v = load float, ptr %bits
  ret float %v
}
