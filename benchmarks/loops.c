// The loops that cpu.py times, as a user would write them.

#include "loops.h"

// Conversions.
KERNEL(from_float, half, float, o[i] = a[i])
KERNEL(to_float, float, half, o[i] = a[i])
KERNEL(from_double, half, double, o[i] = a[i])
KERNEL(from_int, half, int, o[i] = a[i])
KERNEL(bf16_from_float, bfloat, float, o[i] = a[i])

// One lane at a time.
KERNEL(scale_add, half, half, o[i] = a[i] * (half)0.3 + b[i])
KERNEL(bf16_scale_add, bfloat, bfloat, o[i] = a[i] * (bfloat)0.3 + b[i])
KERNEL(divide, half, half, o[i] = a[i] / b[i])
KERNEL(root, half, half, o[i] = MATHS(sqrt, a[i] * a[i]))
KERNEL(round_down, half, half, o[i] = MATHS(floor, a[i]))
KERNEL(larger, half, half, o[i] = MATHS(fmax, a[i], b[i]))

// Branches, strides and mixed types.
KERNEL(leaky_relu, half, half, o[i] = a[i] > 0 ? a[i] : a[i] * (half)0.01)
KERNEL(clip, half, half, o[i] = a[i] < -1 ? -1 : a[i] > 1 ? 1 : a[i])
KERNEL(store_if, half, half, if (a[i] > b[i]) o[i] = a[i] - b[i])
KERNEL(pairs, half, half, o[i] = a[2 * i] * b[2 * i] - a[2 * i + 1])
KERNEL(gather, float, half, o[i] = a[i * 37 % 4096])
KERNEL(quantise, char, half, o[i] = (int)(a[i] * 8.0f))
KERNEL(half_to_bf16, bfloat, half, o[i] = (float)a[i])

// Reductions, in the order written.
REDUCTION(sum, float, half, s += a[i])
REDUCTION(dot, float, half, s += (float)a[i] * b[i])
REDUCTION(bf16_dot, float, bfloat, s += (float)a[i] * b[i])
REDUCTION(half_sum, half, half, s += a[i])
REDUCTION(half_dot, half, half, s += a[i] * b[i])
REDUCTION(bf16_sum, bfloat, bfloat, s += a[i])
REDUCTION(peak, half, half, s = a[i] > s ? a[i] : s)
REDUCTION(peak_fmax, half, half, s = MATHS(fmax, s, a[i]))
REDUCTION(count, int, half, s += a[i] > b[i])

// Elementary functions. The peers' are not correctly rounded.
KERNEL(exponential, half, half, o[i] = MATHS(exp, a[i]))
KERNEL(logarithm, half, half, o[i] = MATHS(log, a[i] * a[i]))
KERNEL(sine, half, half, o[i] = MATHS(sin, a[i]))
KERNEL(hyperbolic, half, half, o[i] = MATHS(tanh, a[i]))
