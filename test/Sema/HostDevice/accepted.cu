// What a host that lacks the type may do with it.
// DEFINE: %{cc1} = clang-f16 -cc1 -std=c++20 -triple powerpc64le -verify %s
// RUN: clang-f16 -cc1 -std=c++20 -fsyntax-only -triple x86_64 -aux-triple amdgcn -verify -DT=_Float16 %s
// RUN: %{cc1} -aux-triple amdgcn -x hip -DT=_Float16 -emit-llvm -disable-llvm-passes -o - | FileCheck %s
// RUN: %{cc1} -aux-triple nvptx64 -DT=__bf16 -emit-llvm -disable-llvm-passes -o - | FileCheck %s
// RUN: clang-f16 -cc1 -std=c++20 -triple amdgcn -aux-triple powerpc64le -fcuda-is-device -x hip -DT=__bf16 -verify -emit-llvm-only %s
// expected-no-diagnostics
// CHECK-NOT: {{fpext|fptrunc|fadd|fmul|fneg|fcmp}}
#include "../Inputs/cuda.h"

__device__ void f(_Float16 x);
__device__ _Float16 x = 1.0f16;
__constant__ T Constant = 1.5bf16 == 1.5f;

__global__ void kernel(T A, T *P) {
  __shared__ T Tile[4];
  *P = A * Tile[0] + Constant;
}

struct Holder {
  char C;
  T X = 1;
};
static_assert(sizeof(Holder) == 4 && alignof(T) == 2);
T Table[] = {1, -2.5f, T(1) / 3};

Holder holds(Holder H, T *P, const T &R, bool C) {
  T Copy = R;
  P[0] = C ? Copy : Table[1];
  P[1] = -T(0.5f) * 3;
  P[2] = __builtin_bit_cast(T, (unsigned short)C);
  P[3] = __atomic_exchange_n((short *)P, 0, 0) ? H.X : Holder().X;
  kernel<<<1, 1>>>(*P, P);
  kernel<<<1, 1>>>(0.5f, P);
  return H;
}

// None of this is emitted for the host.
T declaredOnly(T);
inline T unused(T A) { return A * A; }
static T unusedStatic(T A) { return A * A; }
template <class U> BOTH U square(U A) { return A * A; }
__global__ void usesSquare(T *P) { *P = square(*P); }
int usesSquareOfInt(int A) { return square(A); }
struct NeverMade {
  T X;
  virtual void scale() { X *= 2; }
};
void callsVirtual(NeverMade &N) { N.scale(); }

consteval int atCompileTime(float A) { return T(A) * 2; }
constexpr int folded(float A) { return T(A) * 2; }
int Folded = folded(1);

template <class F> __global__ void launch(F Body, T *P) { Body(P); }

void returnsEarly(T *P) {
  if (sizeof(T) == 2)
    return;
  *P += *P;
}

int neverRuns(T *P) {
  launch<<<1, 1>>>([] __device__(T *Q) { *Q += *Q; }, P);
  launch<<<1, 1>>>([](T *Q) { *Q += *Q; }, P);
  auto Uncalled = [=] { *P += *P; };
  if constexpr (sizeof(T) == 4)
    *P += *P;
  switch (sizeof(T)) {
  case 2:
    break;
  default:
    *P += *P;
  }
  constexpr int Early = folded(2);
  return sizeof(*P * *P) + noexcept(-*P) + atCompileTime(1) + Early;
}
