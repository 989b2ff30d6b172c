// REQUIRES: qemu-aarch64, libc-aarch64
// DEFINE: %{build} = clang-f16 --target=aarch64-linux-gnu -march=armv8.6-a+fp16+bf16 -fuse-ld=lld -static -fsanitize=f16,f16-absorption %s -o %t
// RUN: %{build} -O0 && %expect qemu-aarch64 -cpu max %t
// RUN: %{build} -O2 && %expect qemu-aarch64 -cpu max %t
#include <arm_neon.h>

volatile float X = 300;
volatile float16x8_t V;
volatile float16x4_t Four;
volatile bfloat16x4_t Wide;
volatile __fp16 Stored;

int main(void) {
  const float16x8_t Big = vdupq_n_f16(X), Zero = vdupq_n_f16(0), Near = vdupq_n_f16(X * 200);
  Four = vcvt_f16_f32(vdupq_n_f32(X * X));           // <- 90000 overflows
  V = vcvt_high_f16_f32(Four, vdupq_n_f32(X * -X));  // <- -90000 overflows
  Wide = vcvt_bf16_f32(vdupq_n_f32(__FLT_MAX__ - X)); // <- overflows '__bf16'
  V = vmulq_f16(Big, Big);                           // <- 300 * 300 = 90000 overflows
  V = vfmsq_f16(Zero, Big, Big);                     // <- 0 - 300 * 300 = -90000 overflows
  V = vmulq_n_f16(Big, 400);                         // <- 300 * 400 = 120000 overflows
  V = vfmaq_laneq_f16(Zero, Big, Big, 1);            // <- 90000 overflows
  V = vdivq_f16(Zero, Zero);                         // <- 0 / 0 gives a NaN
  V = vsqrtq_f16(vnegq_f16(Big));                    // <- sqrt(-300) gives a NaN
  V = vrecpeq_f16(Zero);                             // <- 1 / 0 = inf overflows
  V = vpaddq_f16(Zero, Near);                        // <- a sum of lanes overflows
  V = vpaddq_f16(V, Zero);
  V = vmaxq_f16(V, Big);
  Stored = X * X;                                    // <- 300 * 300 = 90000 overflows
  float16x8_t Sum = Near;
  Sum = vfmaq_f16(Sum, vdupq_n_f16(2), vdupq_n_f16(3)); // <- adding 6 no longer changes
  V = Sum;
}
