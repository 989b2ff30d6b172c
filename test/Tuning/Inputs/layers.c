// Prints a hash of what each loop gives, the first time from a constructor. All versions of a loop
// must agree, in reordered sums, products that could be fused and converted NaNs too.

#include <f16math.h>
#include <stdio.h>

typedef _Float16 H;
typedef __bf16 B;
enum { Count = 1 << 16 };
static unsigned short all[Count];
static H h[Count], out[Count];
static B b[Count];
static float f[Count], wide[Count];

struct Large {
  float scale;
  long unused[4];
};
#define EACH for (int i = 0; i < n; ++i)
#define LOOP(name, ...)                                                        \
  __attribute__((noinline)) struct Large name(struct Large by, int n, H half) { \
    float s = 0;                                                               \
    __VA_ARGS__;                                                               \
    by.scale = s;                                                              \
    return by;                                                                 \
  }
LOOP(widen, EACH wide[i] = __builtin_bit_cast(H, all[i]))
LOOP(narrow, EACH out[i] = __builtin_bit_cast(float, i * 0x10001u))
LOOP(axpy, EACH wide[i] = by.scale * h[i] + f[i])
LOOP(ordered, EACH s += f[i] * h[i])
LOOP(reordered, _Pragma("omp simd reduction(+ : s)") EACH s += f[i] * floorf16(h[i]) + b[i])
LOOP(softmax, _Pragma("omp simd reduction(+ : s)") EACH s += out[i] = expf16(h[i] - half))
LOOP(activate, EACH out[i] = tanhf16(h[i]) * half)
LOOP(largest, H m = 0; EACH if (h[i] > m) m = h[i], s = i)

static unsigned hash(const void *data, int size) {
  unsigned total = 0;
  for (int i = 0; i < size; ++i)
    total = total * 31 + ((const volatile unsigned char *)data)[i];
  return total;
}

#define SHOW(name)                                                             \
  (result = name((struct Large){0.7f}, n, 1.5).scale,                          \
  printf(#name " %a %x %x\n", result, hash(out, sizeof out), hash(wide, sizeof wide)))

__attribute__((constructor(101))) static void show(void) {
  volatile int n = Count - 3;
  unsigned seed = 1;
  for (volatile int i = 0; i < Count; ++i) {
    all[i] = i;
    b[i] = h[i] = (int)(seed = seed * 1664525 + 1013904223) * 0x1p-29f;
    f[i] = (int)(seed * seed) * 0x1p-30f;
  }
  float result;
  SHOW(widen), SHOW(narrow), SHOW(axpy), SHOW(ordered);
  SHOW(reordered), SHOW(softmax), SHOW(activate), SHOW(largest);
}

int main(void) { show(); }
