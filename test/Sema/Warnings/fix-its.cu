// Only a fix that keeps the author's meaning is applied. The others are on notes.
// RUN: cp %s %t.cu
// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -I %S -Wf16 -fixit %t.cu
// RUN: grep -v // %t.cu | FileCheck %s
// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -I %S -fsyntax-only \
// RUN:   -fdiagnostics-parseable-fixits %s 2>&1 | FileCheck --check-prefix=NOTE %s
#include "../Inputs/cuda.h"

template <class T> struct numeric_limits {
  static constexpr bool is_specialized = false;
  static constexpr T lowest() { return T(); }
};
#define SCALE 0.1

template <class T> __device__ void scale(T *P) { *P *= 0.2; }
// CHECK: { *P *= 0.2; }

__device__ void f(_Float16 *P) {
  *P = *P * 0.1;
  // CHECK: *P = *P * 0.1f;
  *P = *P * SCALE;
  // CHECK-NEXT: *P = *P * SCALE;
  *P = numeric_limits<_Float16>::lowest();
  // CHECK-NEXT: *P = (-__FLT16_MAX__);
  *P = -1e9f;
  // CHECK-NEXT: *P = -1e9f;
  // NOTE: note: the nearest finite value is 65504.0f
  // NOTE: fix-it:{{.*}}:"65504.0f"
  scale(P);
}
