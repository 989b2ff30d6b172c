// The shapes that benchmarks/shapes.py and layers.py found slow get the code that made them fast.
// DEFINE: %{asm} = clang-f16 --target=x86_64-linux-gnu -march=x86-64-v3 -fopenmp-simd -w -S %s -o -
// RUN: %{asm} -O2 | FileCheck %s
// RUN: %{asm} -O3 | FileCheck %s
// RUN: %{asm} -O2 -ffast-math | FileCheck %s --check-prefix=FAST
// RUN: %{asm} -Os -march=x86-64 | FileCheck %s --check-prefix=SMALL
// RUN: %{asm} -O2 --target=aarch64-linux-gnu -march=armv8.6-a+fp16 | FileCheck %s --check-prefix=A64

#include <f16math.h>
typedef _Float16 H;
typedef __bf16 B;
#define EACH for (long i = 0; i < n; ++i)

// CHECK-LABEL: {{^}}simd_dot:
// CHECK-COUNT-4: vfmadd231ps {{.*}}ymm
// CHECK: .Lfunc_end
float simd_dot(H *a, H *b, long n) {
  float s = 0;
#pragma omp simd reduction(+ : s)
  EACH s += (float)a[i] * b[i];
  return s;
}

// FAST-LABEL: {{^}}half_sum:
// FAST-NOT: vcvtps2ph
// FAST-COUNT-4: vaddps {{.*}}ymm
// A sum in order is rounded in float, and never leaves its register.
// CHECK-LABEL: {{^}}half_sum:
// CHECK: Inner Loop
// CHECK-NOT: {{vmovd|vpextrw}}
// CHECK: jne
// Without F16C it is rounded by adding 1.5 * 2^13 times its power of two.
// SMALL: float 12288
// SMALL: {{^}}half_sum:
H half_sum(H *a, long n) {
  H s = 0;
  EACH s += a[i];
  return s;
}

// CHECK-LABEL: {{^}}tile:
// CHECK-NOT: vfmadd{{...}}ss
// CHECK: vfmadd231ps {{.*}}ymm
// CHECK-NOT: vfmadd{{...}}ss
// CHECK: .Lfunc_end
void tile(float *restrict o, H *a, H *b, long n) {
  float s[16] = {0};
  EACH for (int j = 0; j < 16; ++j) s[j] += (float)a[i] * b[16 * i + j];
  for (int j = 0; j < 16; ++j)
    o[j] = s[j];
}

// CHECK-LABEL: {{^}}blocks:
// CHECK-NOT: vpextrw
// CHECK-COUNT-4: vcvtps2ph $4, %ymm{{.*}}(
// CHECK-NOT: vpextrw
// CHECK: .Lfunc_end
void blocks(H *restrict o, H *a, signed char *q, long n) {
  EACH for (int j = 0; j < 32; ++j) o[32 * i + j] = a[i] * q[32 * i + j];
}

// A filter is vectorised along its output, with no sum across lanes.
// FAST-LABEL: {{^}}filter:
// FAST: vcvtps2ph $4, %ymm
// FAST: .Lfunc_end
void filter(H *restrict o, H *a, H *b, long n) {
  EACH {
    float s = 0;
    for (int j = 0; j < 8; ++j)
      s += (float)a[i + j] * b[j];
    o[i] = s;
  }
}

// CHECK-LABEL: {{^}}largest:
// CHECK: vpmaxsw {{.*}}ymm
// CHECK: .Lfunc_end
// A64-LABEL: {{^}}largest:
// A64: smax v{{.*}}.8h
H largest(H *a, long n) {
  H m = 0;
  EACH {
    H x = a[i] < 0 ? -a[i] : a[i];
    m = x > m ? x : m;
  }
  return m;
}

// CHECK-LABEL: {{^}}where:
// CHECK: vpminsw {{.*}}ymm
// CHECK: vpcmpeqw {{.*}}ymm
// CHECK: .Lfunc_end
int where(B *a, int n) {
  int at = 0;
  for (int i = 1; i < n; ++i)
    if (a[i] < a[at])
      at = i;
  return at;
}

// CHECK-LABEL: {{^}}store_and_peak:
// CHECK: vpmaxsw {{.*}}ymm
// CHECK: .Lfunc_end
H store_and_peak(H *restrict o, H *a, long n) {
  H m = 0;
  EACH m = fmaxf16(m, fabsf16(o[i] = a[i]));
  return m;
}

// CHECK-LABEL: {{^}}first_nan:
// CHECK: vpcmpgtw {{.*}}ymm
// CHECK: .Lfunc_end
long first_nan(H *a, long n) {
  EACH if (__builtin_isnan(a[i])) return i;
  return -1;
}

// CHECK-LABEL: {{^}}rotate:
// CHECK-NOT: {{vpackusdw|vperm}}
// CHECK: vunpcklps
// CHECK-NOT: {{vpackusdw|vperm}}
// CHECK: jne
void rotate(H *restrict o, H *a, H *b) {
  for (long i = 0; i < 1024; i += 2) {
    o[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
    o[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
  }
}

// No NaN here can be rounded into something else.
// CHECK-LABEL: {{^}}scale:
// CHECK: Inner Loop
// CHECK-NOT: vcmpunord
// CHECK: .Lfunc_end
void scale(B *a, float s) {
  for (long i = 0; i < 1024; ++i)
    a[i] = a[i] * s;
}

// CHECK-LABEL: {{^}}lookup:
// CHECK-NOT: vpinsrw $7
// CHECK: vpunpcklqdq
// CHECK: .Lfunc_end
void lookup(H *restrict o, H *a, unsigned char *q) {
  for (long i = 0; i < 1024; ++i)
    o[i] = a[q[i]] * 3;
}

// The short kernel compares with no hard case.
// CHECK-LABEL: {{^}}grow:
// CHECK-NOT: vpcmpeq
// CHECK: .Lfunc_end
void grow(H *a) {
  for (long i = 0; i < 1024; ++i)
    a[i] = expf16(a[i]);
}

// A64-LABEL: {{^}}bfloat_sum:
// A64-NOT: lsl w
// A64: .Lfunc_end
B bfloat_sum(B *a, long n) {
  B s = 0;
  EACH s += a[i];
  return s;
}

// A sum in order waits for an addition, which is quicker than an fma. Only an exact product may leave it.
// CHECK-LABEL: {{^}}ordered_dot:
// CHECK-NOT: vfmadd
// CHECK: vaddss
// CHECK-NOT: vfmadd
// CHECK-LABEL: {{^}}ordered_dot_by_hand:
// CHECK-NOT: vfmadd
// CHECK: vaddss
// CHECK-NOT: vfmadd
// CHECK-LABEL: {{^}}inexact_dot:
// CHECK: vfmadd{{...}}ss
float ordered_dot(H *a, H *b, long n) {
  float s = 0;
  EACH s += (float)a[i] * (float)b[i];
  return s;
}
float ordered_dot_by_hand(H *a, H *b, long n) {
  float s = 0;
  EACH {
    s += (float)a[2 * i] * (float)b[2 * i];
    s += (float)a[2 * i + 1] * (float)b[2 * i + 1];
  }
  return s;
}
float inexact_dot(H *a, float *b, long n) {
  float s = 0;
  EACH s += (float)a[i] * b[i];
  return s;
}
