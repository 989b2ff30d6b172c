// An intrinsic gives the instruction that it names, even one that flushes. An operator does not.
// RUN: clang-f16 -O2 -S -ffreestanding %s -o - -march=diamondrapids | FileCheck %s --check-prefix=X86
// RUN: clang-f16 -O2 -S -ffreestanding %s -o - -march=diamondrapids -xc++ -ff16-portable | FileCheck %s --check-prefix=X86
// RUN: clang-f16 -O2 -S -ffreestanding %s -o - --target=aarch64 -march=armv8.6-a+fp16 -ff16-portable | FileCheck %s --check-prefix=A64
// RUN: clang-f16 -O2 -S -ffreestanding %s -o - --target=arm-linux-gnueabihf -march=armv8.2-a+fp16 | FileCheck %s --check-prefix=A32

#if defined(__x86_64__)
#include <immintrin.h>
// X86: vaddbf16 {{.*}}{z}
__m256bh add(__m256bh x, __m256bh y, __mmask16 m) { return _mm256_maskz_add_pbh(m, x, y); }
// X86: vfmsub{{.*}}bf16
__m512bh fused(__m512bh x, __m512bh y) { return _mm512_fmsub_pbh(x, y, x); }
// X86: vsqrtbf16
__m128bh root(__m128bh x) { return _mm_sqrt_pbh(x); }
// X86: vcmp{{.*}}bf16
int below(__m256bh x, __m256bh y) { return _mm256_cmp_pbh_mask(x, y, _CMP_LT_OS); }
// X86-NOT: v{{.*}}bf16
__m256bh plain(__m256bh x, __m256bh y) { return x * y; }
#elif defined(__aarch64__)
#include <arm_fp16.h>
#include <arm_neon.h>
// A64: bfcvtn
bfloat16x4_t narrow(float32x4_t x) { return vcvt_bf16_f32(x); }
// A64: scvtf h0, w0
float16_t convert(int n) { return vcvth_f16_s32(n); }
// A64-NOT: bfcvt
__bf16 plain(float x) { return x; }
#else
#include <arm_neon.h>
// A32: vabs.f16
float16x8_t size(float16x8_t x) { return vabsq_f16(x); }
// A32: vcvt.f16.s16
float16x8_t convert(int16x8_t x) { return vcvtq_f16_s16(x); }
#endif
