// RUN: clang-f16 -cc1 -fsyntax-only -triple powerpc64le -aux-triple nvptx64 -verify %s
#include "../Inputs/cuda.h"
#include "../Inputs/system.h"

BOTH inline void inner(_Float16 *P) {
  *P *= *P;
  // expected-error@-1 {{cannot compute with '_Float16' in host code: the host target 'powerpc64le' lacks the type}}
  // expected-note@-2 {{use -ff16-emulate to provide '_Float16' on 'powerpc64le'}}
}
inline void middle(_Float16 *P) { inner(P); } // expected-note {{called by 'middle'}}
void (*Outer)(_Float16 *) = middle;           // expected-note {{referenced by 'Outer'}}

void signature(__bf16) {}
// expected-error@-1 {{'signature' cannot take '__bf16' by value in host code: the host target 'powerpc64le' lacks the type}}
// expected-note@-2 {{use -ff16-emulate to provide '__bf16'}}

void callsLibrary(_Float16 *P) {
  callInSystemHeader(P);
  // expected-error@-1 {{cannot compute with '_Float16'}}
  // expected-note@../Inputs/system.h:* {{the operation is here, in 'squareInSystemHeader<_Float16>'}}
  // expected-note@-3 {{use -ff16-emulate}}
}
