// One error for each statement that does more than hold the bits.
// DEFINE: %{cc1} = clang-f16 -cc1 -fsyntax-only -verify-ignore-unexpected=note %s
// RUN: %{cc1} -triple powerpc64le -aux-triple nvptx64 -DT=_Float16 -verify
// RUN: %{cc1} -triple powerpc64le -aux-triple amdgcn -x hip -DT=__bf16 -verify
// RUN: %{cc1} -triple s390x -aux-triple nvptx64 -DT=__bf16 -verify
// RUN: %{cc1} -triple s390x -aux-triple nvptx64 -DT=_Float16 -verify=none
// RUN: %{cc1} -triple x86_64 -aux-triple nvptx64 -DT=_Float16 -verify=none
// RUN: %{cc1} -triple nvptx64 -aux-triple powerpc64le -fcuda-is-device -DT=__bf16 -verify=none
// RUN: %{cc1} -triple powerpc64le -aux-triple nvptx64 -DT=__bf16 -ff16-emulate -verify=none
// none-no-diagnostics
#include "../Inputs/cuda.h"

typedef T Pair __attribute__((ext_vector_type(2)));
typedef float Floats __attribute__((ext_vector_type(2)));
__global__ void kernel(T);
void take(T), variadic(int, ...), byDefault(T = 1);
T give();
struct Box { Box(T); };

void takes(T A, T B) {}         // expected-error {{'takes' cannot take}}
T returns(T *P) { return *P; }  // expected-error {{'returns' cannot return}}
void takesVector(Pair) {}       // expected-error {{cannot take}}

void statements(T *P, Pair *V, float *F, int I) {
  P[0] = P[1] * P[2] + P[3]; // expected-error {{cannot compute with}}
  *P = -*P;                  // expected-error {{cannot compute with}}
  ++*P;                      // expected-error {{cannot compute with}}
  *P += 1.0f;                // expected-error {{cannot compute with}}
  *V = *V + *V;              // expected-error {{cannot compute with}}
  I = __builtin_isnan(*P);   // expected-error {{cannot compute with}}
  __atomic_fetch_add(P, *P, 0); // expected-error {{cannot compute with}}
  *F = *P;                   // expected-error {{cannot convert}}
  T Local = I, Other = *F;   // expected-error {{cannot convert}}
  *V = __builtin_convertvector(Floats(*F), Pair); // expected-error {{cannot convert}}
  kernel<<<1, 1>>>(*F);      // expected-error {{cannot convert}}
  take(*P);                  // expected-error {{cannot pass}}
  take(1);                   // expected-error {{cannot pass}}
  variadic(0, *P);           // expected-error {{cannot pass}}
  byDefault();               // expected-error {{cannot pass}}
  Box B(*P);                 // expected-error {{cannot pass}}
  *P = give();               // expected-error {{cannot return}}
  if (*P)                    // expected-error {{cannot convert}}
    *P *= *P;                // expected-error {{cannot compute with}}
  while (P[0] < P[1])        // expected-error {{cannot compute with}}
    --*P;                    // expected-error {{cannot compute with}}
#define TWO_STATEMENTS *F = *P; *P = *F
  TWO_STATEMENTS;            // expected-error 2 {{cannot convert}}
}
