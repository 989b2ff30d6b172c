// Whole layers in plain C.

#include "layers.h"

#ifdef __CLANG_F16__
#include <f16math.h>
#else // A peer has no functions on 16-bit types.
#define expf16(x) (half) __builtin_expf(x)
#define expbf16(x) (bfloat) __builtin_expf(x)
#define tanhf16(x) (half) __builtin_tanhf(x)
#endif

#define EACH for (size_t I = 0; I < Count; ++I)
#define SUM_EACH _Pragma("omp simd reduction(+ : Sum)") EACH

LAYER(dot, float, half) {
  float Sum = 0;
  SUM_EACH Sum += (float)X[I] * (float)Y[I];
  *Out = Sum;
}

LAYER(bf16_dot, float, bfloat) {
  float Sum = 0;
  SUM_EACH Sum += (float)X[I] * (float)Y[I];
  *Out = Sum;
}

// Four rows by sixteen columns.
LAYER(gemm_tile, float, half) {
  float Tile[4][16] = {0};
  for (size_t K = 0; K < Count / 16; ++K)
    for (int Row = 0; Row < 4; ++Row)
      for (int Column = 0; Column < 16; ++Column)
        Tile[Row][Column] += (float)X[4 * K + Row] * (float)Y[16 * K + Column];
  __builtin_memcpy(Out, Tile, sizeof Tile);
}

LAYER(dequantise, half, half) {
  for (size_t Block = 0; Block < Count / 32; ++Block)
    for (int I = 0; I < 32; ++I)
      Out[32 * Block + I] = (float)X[Block] * ((int8_t *)Y)[32 * Block + I];
}

LAYER(quantise, int8_t, half) {
  float Peak = 0;
  EACH Peak = __builtin_fmaxf(Peak, __builtin_fabsf(X[I]));
  EACH Out[I] = (int)((float)X[I] * (127 / Peak));
}

LAYER(layer_norm, half, half) {
  float Sum = 0;
  SUM_EACH Sum += X[I];
  const float Mean = Sum / Count;
  Sum = 0;
  SUM_EACH Sum += (X[I] - Mean) * (X[I] - Mean);
  const float Scale = 1 / __builtin_sqrtf(Sum / Count + 1e-5f);
  EACH Out[I] = (X[I] - Mean) * Scale * Y[I];
}

LAYER(softmax, half, half) {
  half Top = X[0];
  EACH Top = X[I] > Top ? X[I] : Top;
  float Sum = 0;
  SUM_EACH Sum += Out[I] = expf16(X[I] - Top);
  EACH Out[I] *= 1 / Sum;
}

LAYER(silu, half, half) { EACH Out[I] = X[I] / (1.0f + expf16(-X[I])); }

LAYER(bf16_silu, bfloat, bfloat) {
  EACH Out[I] = X[I] / (1.0f + expbf16(-X[I]));
}

LAYER(soft_cap, half, half) { EACH Out[I] = 8.0f * tanhf16(X[I] / 8); }

LAYER(rotary, half, half) {
  for (size_t I = 0; I < Count; I += 2) {
    const float Cos = Y[I], Sin = Y[I + 1];
    Out[I] = X[I] * Cos - X[I + 1] * Sin;
    Out[I + 1] = X[I + 1] * Cos + X[I] * Sin;
  }
}

LAYER(argmax, int, half) {
  size_t Best = 0;
  EACH Best = X[I] > X[Best] ? I : Best;
  *Out = Best;
}

LAYER(all_finite, int, half) {
  *Out = 0;
  EACH if (!__builtin_isfinite(X[I])) return;
  *Out = 1;
}

LAYER(bf16_blend, bfloat, bfloat) { EACH Out[I] = 0.9f * X[I] + 0.1f * Y[I]; }
