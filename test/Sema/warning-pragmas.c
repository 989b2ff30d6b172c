// DEFINE: %{cc1} = clang-f16 -cc1 -triple x86_64 -verify-ignore-unexpected=note
// RUN: %{cc1} -fsyntax-only -verify %s
// RUN: not %{cc1} -E %s | FileCheck %s
// CHECK: #pragma clang diagnostic ignored "-Wf16-overflow"

// A precompiled header carries them too.
// RUN: echo '#pragma clang diagnostic ignored "-Wf16-overflow"' > %t.h
// RUN: %{cc1} -emit-pch %t.h -o %t.pch
// RUN: echo '_Float16 X = 1e9f;' | %{cc1} -include-pch %t.pch -Werror -fsyntax-only

void f(_Float16 *P, int N) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wf16-overflow"
  *P = 1e9f;
  *P = 1e-9f; // expected-warning {{becomes 0}}
#pragma GCC diagnostic error "-Wf16"
  *P = 1e9f; // expected-error {{becomes infinity}}
  while (N--)
    *P += 1; // expected-error {{sum is carried}}
  _Pragma("clang diagnostic ignored \"-Weverything\"") *P = 1e9f;
#pragma clang diagnostic pop
  *P = 1e9f; // expected-warning {{becomes infinity}}

#pragma clang diagnostic warning "-Wshadow"
  { int N; } // expected-warning {{shadows}}
#pragma clang diagnostic ignored "-Wf16-nothing" // expected-warning {{unknown warning group}}
#pragma clang diagnostic ignored // expected-error {{expected string literal}}
}
