// DEFINE: %{cc} = clang-f16 -fsyntax-only -Xclang -verify-ignore-unexpected=note %s -Xclang
// RUN: %{cc} -verify=over,under
// RUN: %{cc} -verify=over,under -Wall -Wextra
// RUN: %{cc} -verify=over,under,sum -Wf16
// RUN: %{cc} -verify=over,under,sum -Wf16-accumulator
// RUN: %{cc} -verify=under,sum -Wf16 -Wno-f16-overflow
// RUN: %{cc} -verify=over -Wno-f16 -Wf16-overflow
// RUN: %{cc} -verify=none -Wf16 -Wno-f16
// RUN: %{cc} -verify=none -Wf16 -w
// RUN: %{cc} -verify=none -Wno-everything
// RUN: %{cc} -verify=over,under,sum -Weverything -Wno-conversion
// RUN: %{cc} -verify=error,under -Werror=f16-overflow
// RUN: %{cc} -verify=error,under -Werror -Wno-error=f16-underflow
// RUN: %{cc} -verify=over,under -Werror -Wno-error=f16
// RUN: clang-f16 -fsyntax-only -Wf16-overflw %s 2>&1 | FileCheck %s
// CHECK: unknown warning option '-Wf16-overflw'
// none-no-diagnostics

void f(_Float16 *P, int N);
void f(_Float16 *P, int N) {
  *P = 1e9f;  // over-warning {{[-Wf16-overflow]}} error-error {{[-Werror,-Wf16-overflow]}}
  *P = 1e-9f; // under-warning {{[-Wf16-underflow]}}
  while (N--)
    *P += 1; // sum-warning {{[-Wf16-accumulator]}}
}
