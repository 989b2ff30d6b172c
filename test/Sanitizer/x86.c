// QEMU has no AVX-512, so those intrinsics that are plain IR run with the features taken off.
// REQUIRES: qemu-x86_64
// DEFINE: %{build} = clang-f16 -march=sapphirerapids -fsanitize=f16,f16-absorption %s
// RUN: %{build} -O2 -S -emit-llvm -o - \
// RUN:   | sed -E 's/"target-cpu"="[^"]*"//; s/"target-features"="[^"]*"/"target-features"="+avx2,+f16c"/' > %t.ll
// RUN: clang-f16 -w -march=x86-64-v3 %t.ll -o %t && %expect qemu-x86_64 -cpu max %t
// RUN: %{build} -O0 -DNAMED -S -o - | FileCheck %s
#include <immintrin.h>

volatile float X = 300;
volatile unsigned short Bits;
volatile __m128i Eight;
volatile __m512h Halves;
volatile __m128h Few;

int main(void) {
  Bits = _cvtss_sh(X * X, 0); // <- 90000 overflows
  Bits = _cvtss_sh(X * X, _MM_FROUND_TO_ZERO);
  Eight = _mm256_cvtps_ph(_mm256_setr_ps(0, 1, 2, 3, 4, -X * X, 6, 7), 0); // <- -90000 overflows

  const __m512h Big = _mm512_set1_ph(X), Part = _mm512_mask_blend_ph(0xff, _mm512_setzero_ph(), Big);
  Halves = _mm512_mul_ph(Big, Big);                    // <- 300 * 300 = 90000 overflows
  Halves = _mm512_fnmadd_ph(Big, Big, Big);            // <- 300 - 300 * 300 = -89700 overflows
  Halves = _mm512_maskz_div_ph(0xff, Part, Part);
  Halves = _mm512_mask_div_ph(Big, 0x1ff, Part, Part); // <- 0 / 0 gives a NaN
  Halves = _mm512_mask3_fmadd_ph(Part, Part, Big, 0xff00);
  Bits = _mm512_reduce_add_ph(_mm512_set1_ph(X * 10)); // <- a sum of lanes overflows
  const __m128h Low = _mm_set_sh(X);
  Few = _mm_div_sh(Low, Low);
  Few = _mm_mul_sh(Low, Low);                          // <- 90000 overflows
  __m512h Sum = _mm512_set1_ph(X * 10);
  Sum = _mm512_add_ph(Sum, _mm512_set1_ph(0.5f));      // <- adding 0.5 no longer changes
  Halves = Sum;
}

#ifdef NAMED
// CHECK-LABEL: rounded:
// CHECK: callq f16san.inspect
__m512h rounded(__m512h A, __mmask32 K) { return _mm512_mask_add_round_ph(A, K, A, A, 8); }
// CHECK-LABEL: narrowed:
// CHECK: callq f16san.inspect
__m256i narrowed(__m512 A, __mmask16 K) { return _mm512_maskz_cvtps_ph(K, A, 0); }
// CHECK-LABEL: joined:
// CHECK: callq f16san.inspect
__m512bh joined(__m512 A, __mmask32 K) { return _mm512_maskz_cvtne2ps_pbh(K, A, A); }
// CHECK-LABEL: moved:
// CHECK-NOT: callq
// CHECK: retq
__m512h moved(__m512h A) { return _mm512_max_ph(A, A); }
#endif
