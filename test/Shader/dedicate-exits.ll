; RUN: run-steps -steps=dxil-dedicate-exits %s | FileCheck %s

; The code before the loops, and each of them, reaches the end by its own block.
; CHECK: br i1 %skip, label %end, label %outer
; CHECK: br i1 %return, label %[[INNER:[^ ,]+]], label %round
; CHECK: br i1 %again, label %inner, label %latch
; CHECK: br i1 %more, label %outer, label %[[OUTER:[^ ,]+]]
; CHECK: phi i32 [ 0, %entry ], [ 1, %[[INNER]] ], [ 2, %[[OUTER]] ]
define i32 @nested(i1 %skip, i1 %return, i1 %again, i1 %more) {
entry:
  br i1 %skip, label %end, label %outer
outer:
  br label %inner
inner:
  br i1 %return, label %end, label %round
round:
  br i1 %again, label %inner, label %latch
latch:
  br i1 %more, label %outer, label %end
end:
  %how = phi i32 [ 0, %entry ], [ 1, %inner ], [ 2, %latch ]
  ret i32 %how
}
