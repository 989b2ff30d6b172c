; Each step takes a module by itself.

; RUN: for Step in $(run-steps -list-steps); do run-steps -steps=$Step %s > %t || exit; done
; RUN: not run-steps -steps=polish %s 2>&1 | FileCheck %s
; CHECK: error: there is no step called 'polish'

define half @larger(half %x, half %y) {
entry:
  %less = fcmp olt half %x, %y
  br i1 %less, label %second, label %exit
second:
  br label %exit
exit:
  %result = phi half [ %x, %entry ], [ %y, %second ]
  ret half %result
}
