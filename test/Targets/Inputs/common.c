// A function that a module often calls is shared, by vector loops and their
// remainders too. On every input it must give the bits of an inline copy.

#include <stdio.h>

enum { Count = 1 << 16, Loops = 9, Part = (Count + Loops - 1) / Loops };
static unsigned short in[Loops * Part + 1], out[Loops * Part];
static volatile int part = Part;

#define REAL(type, bits) __builtin_bit_cast(type, bits)
#define BITS(x) __builtin_bit_cast(unsigned short, x)
#define LOOP(type, call, k)                                                    \
  for (int i = k * part, end = i + part; i < end; ++i) {                       \
    type x = REAL(type, in[i]), y = REAL(type, in[i + 1]);                     \
    out[i] = BITS(__builtin_elementwise_##call);                               \
  }
#define THREE(type, call, k)                                                   \
  LOOP(type, call, k) LOOP(type, call, (k + 1)) LOOP(type, call, (k + 2))

// The vector form counts as another function, and is called only once.
#define COMPARE(type, call)                                                    \
  THREE(type, call, 0) THREE(type, call, 3) THREE(type, call, 6)               \
  for (int i = 0; i < Count; ++i) {                                            \
    type __attribute__((ext_vector_type(2))) x, y, both;                       \
    x = REAL(type, in[i]), y = REAL(type, in[i + 1]);                          \
    x[1] = y[1] = part;                                                        \
    *(volatile __typeof(both) *)&both = __builtin_elementwise_##call;          \
    type got = REAL(type, out[i]), right = both[0];                            \
    if (out[i] != BITS(right) && (got == got || right == right))               \
      return printf(#call " on " #type " differs at %04x\n", in[i]), 1;        \
  }

int main(void) {
  for (int i = 0; i <= Loops * Part; ++i)
    in[i] = i * 40503u;
  COMPARE(_Float16, exp(x))
  COMPARE(__bf16, exp(x))
  COMPARE(_Float16, sin(x))
  COMPARE(__bf16, atan2(x, y))
}
