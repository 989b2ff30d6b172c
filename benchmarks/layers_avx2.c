// The layers of layers.c as a library would tune them. They assume that there
// is no NaN, and their exp is only good to about 17 bits.

#include "layers.h"
#include <immintrin.h>

#define BY(Step) for (size_t I = 0; I < Count; I += Step)
#define splat _mm256_set1_ps

static __m256i bits(const void *From) { return _mm256_loadu_si256(From); }

static __m256 get(const half *From) {
  return _mm256_cvtph_ps(_mm_loadu_si128((const void *)From));
}

static void put(half *To, __m256 V) {
  _mm_storeu_si128((void *)To, _mm256_cvtps_ph(V, _MM_FROUND_TO_NEAREST_INT));
}

// Sixteen bfloats, as the eight even ones and the eight odd ones.
static __m256 evens(const bfloat *From) {
  return (__m256)_mm256_slli_epi32(bits(From), 16);
}

static __m256 odds(const bfloat *From) {
  return (__m256)((__v8su)bits(From) & 0xffff0000);
}

static __v8su roundToBFloat(__m256 V) {
  return (__v8su)V + (((__v8su)V >> 16) & 1) + 0x7fff;
}

static void putPairs(bfloat *To, __m256 Even, __m256 Odd) {
  _mm256_storeu_si256((void *)To,
                      _mm256_blend_epi16((__m256i)(roundToBFloat(Even) >> 16),
                                         (__m256i)roundToBFloat(Odd), 0xaa));
}

static float addLanes(const __m256 Sums[4]) {
  const __m256 All = (Sums[0] + Sums[1]) + (Sums[2] + Sums[3]);
  __m128 Four = _mm256_castps256_ps128(All) + _mm256_extractf128_ps(All, 1);
  Four += _mm_movehl_ps(Four, Four);
  return Four[0] + Four[1];
}

// Adds Term, a vector at element At, into four sums.
#define SUM(Term)                                                              \
  ({                                                                           \
    __m256 Sums[4] = {0};                                                      \
    BY(32)                                                                     \
    for (int Part = 0; Part < 4; ++Part) {                                     \
      const size_t At = I + 8 * Part;                                          \
      Sums[Part] += Term;                                                      \
    }                                                                          \
    addLanes(Sums);                                                            \
  })

static __m256 grow(__m256 X) {
  X = _mm256_max_ps(_mm256_min_ps(X, splat(87)), splat(-87));
  const __m256 Shifted = X * 1.442695f + 12582912.0f;
  const __m256 R = X - (Shifted - 12582912.0f) * 0.6931472f;
  const __m256 P =
      1 + R * (0.99996f + R * (0.50003f + R * (0.16787f + R * 0.04151f)));
  return (__m256)_mm256_add_epi32((__m256i)P,
                                  _mm256_slli_epi32((__m256i)Shifted, 23));
}

static half top(const half *X, size_t Count, short Mask) {
  __v16hi High = (__v16hi)bits(X) & Mask, Low = High;
  BY(16) {
    High = __builtin_elementwise_max(High, (__v16hi)bits(X + I) & Mask);
    Low = __builtin_elementwise_min(Low, (__v16hi)bits(X + I));
  }
  const short Largest = __builtin_reduce_max(High);
  return __builtin_bit_cast(
      half,
      (short)(Mask > 0 || Largest >= 0 ? Largest : __builtin_reduce_min(Low)));
}

LAYER(dot, float, half) { *Out = SUM(get(X + At) * get(Y + At)); }

LAYER(bf16_dot, float, bfloat) {
  __m256 Sums[4] = {0};
  BY(32)
  for (int Part = 0; Part < 2; ++Part) {
    Sums[Part] += evens(X + I + 16 * Part) * evens(Y + I + 16 * Part);
    Sums[Part + 2] += odds(X + I + 16 * Part) * odds(Y + I + 16 * Part);
  }
  *Out = addLanes(Sums);
}

LAYER(gemm_tile, float, half) {
  __m256 Tile[4][2] = {0};
  BY(16) {
    const __m128 Rows = _mm_cvtph_ps(_mm_loadu_si64(X + I / 4));
    for (int Row = 0; Row < 4; ++Row)
      for (int Side = 0; Side < 2; ++Side)
        Tile[Row][Side] += splat(Rows[Row]) * get(Y + I + 8 * Side);
  }
  __builtin_memcpy(Out, Tile, sizeof Tile);
}

LAYER(dequantise, half, half) {
  BY(32) {
    const __m256 Scale = _mm256_cvtph_ps(_mm_set1_epi16(((short *)X)[I / 32]));
    for (size_t At = I; At < I + 32; At += 8) {
      const __m128i Bytes = _mm_loadu_si64((const int8_t *)Y + At);
      put(Out + At, Scale * _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(Bytes)));
    }
  }
}

LAYER(quantise, int8_t, half) {
  const __m256 Scale = splat(127 / (float)top(X, Count, 0x7fff));
  BY(32) {
    __m256i Whole[4];
    for (int Part = 0; Part < 4; ++Part)
      Whole[Part] = _mm256_cvttps_epi32(get(X + I + 8 * Part) * Scale);
    const __m256i Bytes =
        _mm256_packs_epi16(_mm256_packs_epi32(Whole[0], Whole[1]),
                           _mm256_packs_epi32(Whole[2], Whole[3]));
    _mm256_storeu_si256((void *)(Out + I),
                        _mm256_permutevar8x32_epi32(
                            Bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
  }
}

LAYER(layer_norm, half, half) {
  const float Mean = SUM(get(X + At)) / Count;
  const float Squares = SUM((get(X + At) - Mean) * (get(X + At) - Mean));
  const float Scale = 1 / __builtin_sqrtf(Squares / Count + 1e-5f);
  BY(8) put(Out + I, (get(X + I) - Mean) * Scale * get(Y + I));
}

LAYER(softmax, half, half) {
  const float Top = top(X, Count, -1);
  const float Sum = SUM(({
    const __m256 Power = grow(get(X + At) - Top);
    put(Out + At, Power);
    Power;
  }));
  BY(8) put(Out + I, get(Out + I) * (1 / Sum));
}

static __m256 gate(__m256 X) { return X / (1 + grow(-X)); }

LAYER(silu, half, half) { BY(8) put(Out + I, gate(get(X + I))); }

LAYER(bf16_silu, bfloat, bfloat) {
  BY(16) putPairs(Out + I, gate(evens(X + I)), gate(odds(X + I)));
}

LAYER(soft_cap, half, half) {
  BY(8) put(Out + I, 8 - 16 / (grow(get(X + I) * 0.25f) + 1));
}

LAYER(rotary, half, half) {
  BY(8) {
    const __m256 Pairs = get(X + I), Angles = get(Y + I);
    const __m256 Crossed =
        _mm256_shuffle_ps(Pairs, Pairs, _MM_SHUFFLE(2, 3, 0, 1)) *
        _mm256_movehdup_ps(Angles);
    put(Out + I,
        _mm256_fmaddsub_ps(Pairs, _mm256_moveldup_ps(Angles), Crossed));
  }
}

LAYER(argmax, int, half) {
  const __m256i Wanted =
      _mm256_set1_epi16(__builtin_bit_cast(short, top(X, Count, -1)));
  size_t I = 0;
  int Found;
  while (
      !(Found = _mm256_movemask_epi8(_mm256_cmpeq_epi16(bits(X + I), Wanted))))
    I += 16;
  *Out = I + __builtin_ctz(Found) / 2;
}

LAYER(all_finite, int, half) {
  *Out = __builtin_bit_cast(short, top(X, Count, 0x7fff)) < 0x7c00;
}

LAYER(bf16_blend, bfloat, bfloat) {
  BY(16)
  putPairs(Out + I, 0.9f * evens(X + I) + 0.1f * evens(Y + I),
           0.9f * odds(X + I) + 0.1f * odds(Y + I));
}
