; RUN: run-steps -steps=inline,simplify %s | FileCheck %s

; CHECK-NOT: define
define internal i32 @clamp(i32 %x) {
  %low = icmp slt i32 %x, 0
  br i1 %low, label %zero, label %same
zero:
  ret i32 0
same:
  ret i32 %x
}

define internal i32 @once(ptr byval(i32) %copy) {
  %old = load i32, ptr %copy
  store i32 0, ptr %copy
  %r = call i32 @clamp(i32 %old)
  ret i32 %r
}

; CHECK-LABEL: define i32 @copied
; CHECK-NEXT: ret i32 5
define i32 @copied() {
  %a = call i32 @clamp(i32 -3)
  %b = call i32 @clamp(i32 5)
  %sum = add i32 %a, %b
  ret i32 %sum
}

; An export keeps its body, though this is its only call.
; CHECK-LABEL: define i32 @callsExport
; CHECK-NEXT: ret i32 5
define i32 @callsExport() {
  %r = call i32 @copied()
  ret i32 %r
}

; CHECK-LABEL: define i32 @byValue
; CHECK: call void @llvm.memcpy{{.*}}(ptr {{.*}}[[COPY:%[0-9]+]], ptr {{.*}}%mine
; CHECK: store i32 0, ptr [[COPY]]
; CHECK-NOT: call i32
define i32 @byValue(i32 %x) {
  %mine = alloca i32
  store i32 %x, ptr %mine
  %r = call i32 @once(ptr byval(i32) %mine)
  ret i32 %r
}
