// The layers that layers.c and layers_avx2.c both define. Each reads Count
// elements of its inputs, and Count is a multiple of 256.

#include <stddef.h>
#include <stdint.h>

typedef _Float16 half;
typedef __bf16 bfloat;

// X(name, type of the output, type of the inputs)
#define LAYERS(X)                                                              \
  X(dot, float, half)                                                          \
  X(bf16_dot, float, bfloat)                                                   \
  X(gemm_tile, float, half)                                                    \
  X(dequantise, half, half)                                                    \
  X(quantise, int8_t, half)                                                    \
  X(layer_norm, half, half)                                                    \
  X(softmax, half, half)                                                       \
  X(silu, half, half)                                                          \
  X(bf16_silu, bfloat, bfloat)                                                 \
  X(soft_cap, half, half)                                                      \
  X(rotary, half, half)                                                        \
  X(argmax, int, half)                                                         \
  X(all_finite, int, half)                                                     \
  X(bf16_blend, bfloat, bfloat)

#define LAYER(Name, Output, Input)                                             \
  void Name(Output *restrict Out, const Input *restrict X,                     \
            const Input *restrict Y, size_t Count)
#define DECLARE(...) LAYER(__VA_ARGS__);
LAYERS(DECLARE)
