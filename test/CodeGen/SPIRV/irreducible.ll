; HLSL cannot enter a loop in two places, but IR can.

; RUN: clang-f16-dxc -spirv -T lib_6_3 %s -Fo %t -Fc %t.txt
; RUN: FileCheck %s < %t.txt

; CHECK: OpLoopMerge
; CHECK-NOT: OpLoopMerge
define i32 @twoEntries(i32 %x, i1 %which) {
entry:
  br i1 %which, label %halve, label %triple
halve:
  %a = phi i32 [ %x, %entry ], [ %tripled, %triple ]
  %halved = lshr i32 %a, 2
  %small = icmp ult i32 %halved, 2
  br i1 %small, label %exit, label %triple
triple:
  %b = phi i32 [ %x, %entry ], [ %halved, %halve ]
  %tripled = mul i32 %b, 3
  %large = icmp ugt i32 %tripled, 1000
  br i1 %large, label %exit, label %halve
exit:
  %result = phi i32 [ %halved, %halve ], [ %tripled, %triple ]
  ret i32 %result
}
