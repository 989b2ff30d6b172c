// RUN: clang-f16 --target=aarch64-linux-gnu -march=armv8.6-a+fp16+sve -ffreestanding \
// RUN:   -fsyntax-only -Wf16 -Xclang -verify=arm,expected -Xclang -verify-ignore-unexpected=note %s
// RUN: clang-f16 --target=x86_64-linux-gnu -march=sapphirerapids -ffreestanding \
// RUN:   -fsyntax-only -Wf16 -Xclang -verify=x86,expected -Xclang -verify-ignore-unexpected=note %s
#include "../Inputs/libraries.h"

#ifdef __aarch64__
#include <arm_fp16.h>
#include <arm_neon.h>
#include <arm_sve.h>

void neon(const float16x8_t *X, bfloat16x8_t B, svfloat16_t V, svbool_t P, int N) {
  float16x8_t S = X[0], Row[4] = {};
  float16_t H = 0;
  float32x4_t Wide = vdupq_n_f32(0);
  svfloat16_t Long = V;
  for (int I = 0; I < N; ++I) {
    S = vaddq_f16(X[I], S);                 // arm-warning {{sum is carried}}
    S = vfmsq_f16(S, X[I], X[I]);           // arm-warning {{sum is carried}}
    S = vfmaq_laneq_f16(S, X[I], X[0], 1);  // arm-warning {{sum is carried}}
    S = vfmsq_laneq_f16(S, X[I], X[0], 1);  // arm-warning {{sum is carried}}
    S = vfmaq_n_f16(S, X[I], 2);            // arm-warning {{sum is carried}}
    H = vaddh_f16(H, X[I][0]);              // arm-warning {{sum is carried}}
    Long = svmla_f16_x(P, Long, V, V);      // arm-warning {{'svfloat16_t' sum}}
    Long = svadd_m(P, Long, V);             // arm-warning {{sum is carried}}
    for (int J = 0; J < 4; ++J)
      Row[J] = vfmaq_f16(Row[J], X[I], X[J]); // arm-warning {{sum is carried}}
    Wide = vbfdotq_f32(Wide, B, B);
    Wide = vaddq_f32(Wide, vcvt_high_f32_f16(X[I]));
  }
  for (int I = 0; I < N; ++I)
    S = vfmaq_f16(X[I], S, X[0]);
  for (int I = 0; I < 8; ++I)
    S = vaddq_f16(S, X[I]);

  S = vdupq_n_f16(-1e9f);                   // arm-warning {{becomes -infinity}}
  vcvt_f16_f32(vdupq_n_f32(1e9f));          // arm-warning {{becomes infinity}}
  S = vmulq_f16(X[0], X[0]);                // arm-warning {{is squared before}}
  Wide = vcvt_f32_f16(vget_low_f16(S));
}
#else
#include <immintrin.h>

void avx(const __m512h *X, const __m512 *F, __m512bh B, __mmask32 K, int N) {
  __m512h S = X[0];
  __m256bh Brain = {};
  __m256i Packed = {};
  __m512 Wide = F[0];
  for (int I = 0; I < N; ++I) {
    S = _mm512_add_ph(S, X[I]);                // x86-warning {{'_Float16' sum is carried}}
    S = _mm512_fmadd_ph(X[I], X[I], S);        // x86-warning {{sum is carried}}
    S = _mm512_mask_add_ph(S, K, S, X[I]);     // x86-warning {{sum is carried}}
    S = _mm512_mask3_fmadd_ph(X[I], X[I], S, K); // x86-warning {{sum is carried}}
    S = _mm512_add_round_ph(S, X[I], 8);       // x86-warning {{sum is carried}}
    Brain = _mm512_cvtneps_pbh(_mm512_add_ps(_mm512_cvtpbh_ps(Brain), F[I])); // x86-warning {{stops growing at 256 times}}
    Packed = _mm512_cvtps_ph(_mm512_add_ps(_mm512_cvtph_ps(Packed), F[I]), 0); // x86-warning {{'half' sum}}
    Wide = _mm512_dpbf16_ps(Wide, B, B);
    Wide = _mm512_add_ps(Wide, F[I]);
  }
  for (int I = 0; I < N; ++I)
    S = _mm512_fmadd_ph(S, X[0], X[I]);

  (void)_cvtss_sh(1e9f, 0);                    // x86-warning {{becomes infinity}}
  (void)_cvtss_sh(1e9f, _MM_FROUND_TO_ZERO);
  (void)_mm256_cvtps_ph(_mm256_set1_ps(1e9f), 0); // x86-warning {{becomes infinity}}
  _Alignas(16) _Float16 Tile[32];
  _mm_load_si128((const __m128i *)(Tile + 4)); // x86-warning {{8 bytes past a multiple of 16}}
  _mm_loadu_si128((const __m128i *)(Tile + 4));
}
#endif

void converters(ggml_fp16_t *Y, _Float16 *H, const float *X, int N) {
  ggml_fp16_t Sum = 0;
  for (int I = 0; I < N; ++I) {
    Sum = ggml_fp32_to_fp16(ggml_fp16_to_fp32(Sum) + X[I]); // expected-warning {{'ggml_fp16_t' sum}}
    __atomic_fetch_add(H, X[I], __ATOMIC_RELAXED);          // expected-warning {{'_Float16' sum}}
    Y[I] = ggml_fp32_to_fp16(ggml_fp16_to_fp32(Y[I]) + X[I]);
  }
}
