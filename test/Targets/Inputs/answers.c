// Known answers, one or two for each way in which a back end or a runtime
// library has been seen to go wrong.

#include <stdarg.h>
#include <stdio.h>

typedef _Float16 H;
typedef __bf16 B;
typedef H H4 __attribute__((ext_vector_type(4)));
typedef B B4 __attribute__((ext_vector_type(4)));

static int failures;
static void check(const char *text, unsigned short got, unsigned short right) {
  if (got != right)
    failures += printf("%s is %04x, not %04x\n", text, got, right) > 0;
}
#define CHECK(type, x, right)                                                  \
  check(#x, __builtin_bit_cast(unsigned short, (type)(x)), right)
// A value that the optimiser cannot see.
#define V(type, x) (*(volatile type *)&(type){x})
#define BITS(type, n) __builtin_bit_cast(type, (unsigned short)V(int, n))
#define CALL(name, ...) __builtin_elementwise_##name(__VA_ARGS__)

__attribute__((noinline)) B pick(int first, B a, B b) { return first ? a : b; }

#define TEN(x) x x x x x x x x x x
// Long enough to be divided, with values that live across the parts.
static H long_block(void) {
  H nan = BITS(H, 0x7c01), sum = 0, step = V(H, 3);
  TEN(TEN(sum += step; sum += V(H, 2); sum -= step; sum += V(H, 1);))
  CHECK(H, nan, 0x7c01);
  return sum;
}

static H second(int count, ...) {
  va_list list;
  va_start(list, count);
  (void)va_arg(list, H);
  H result = va_arg(list, H);
  va_end(list);
  return result;
}

static void strict(void) {
#pragma STDC FENV_ACCESS ON
  CHECK(B, V(B, 1) + V(B, 0.5), 0x3fc0);
  CHECK(short, V(B, 1) < V(B, 2), 1);
  CHECK(H, CALL(fmod, V(H, 7), V(H, 4)), 0x4200);
}

int main(void) {
  // Rounding twice would give the neighbour below.
  CHECK(H, V(double, 1 + 0x1p-11 + 0x1p-40), 0x3c01);
  CHECK(B, V(double, 1 + 0x1p-8 + 0x1p-40), 0x3f81);
  CHECK(B, V(int, 0x2020001), 0x4c01);
  CHECK(B, V(long long, 0x0101000000000001), 0x5b81);
  CHECK(H, CALL(fma, V(H, 1.5), V(H, 683), V(H, 0x1p-24)), 0x6401);
  CHECK(B, CALL(fma, V(B, 3), V(B, 87), V(B, 0x1p-100)), 0x4383);
  CHECK(H, CALL(exp, BITS(H, 0x1f79)), 0x3c07);
#if __LDBL_MANT_DIG__ > 60
  CHECK(H, V(long double, 1 + 0x1p-11L + 0x1p-60L), 0x3c01);
#endif
#if __SIZEOF_INT128__
  CHECK(B, V(__int128, ((__int128)0x101 << 100) + 1), 0x7581);
#endif

  // Subnormals are kept, and so is the sign of a zero.
  CHECK(B, V(float, 0x1p-130f), 0x0008);
  CHECK(B, BITS(B, 3) * V(B, 2), 0x0006);
  CHECK(H, CALL(ldexp, V(H, 3), V(int, -25)), 0x0002);
  CHECK(H, CALL(ldexp, V(H, 1), V(int, 65537)), 0x7c00);
  CHECK(H, CALL(fmod, V(H, 32768), V(H, 0x1.cp-12)), 0x0c00);
  CHECK(H, V(H, -2) * V(H, 0), 0x8000);

  // A signalling NaN keeps its bits.
  CHECK(H, -BITS(H, 0x7c01), 0xfc01);
  CHECK(H, CALL(abs, BITS(H, 0xfc05)), 0x7c05);
  CHECK(B, CALL(copysign, BITS(B, 0x7f81), V(B, -1)), 0xff81);
  CHECK(B, pick(V(int, 1), BITS(B, 0x7f81), 0), 0x7f81);
  CHECK(B, CALL(maximumnum, BITS(B, 0x7f81), V(B, 1)), 0x3f80);

  // Some targets keep __fp16 in an integer.
  CHECK(B, V(__fp16, 1.005f), 0x3f81);
  CHECK(H, V(__fp16, 1.005f), 0x3c05);
  CHECK(__fp16, V(B, 1e5f), 0x7c00);
  CHECK(__fp16, V(H, 1.005f), 0x3c05);

  H4 halves = V(H4, (H)1.005f);
  CHECK(B, __builtin_convertvector(halves, B4)[0], 0x3f81);
  CHECK(H, CALL(canonicalize, halves)[0], 0x3c05);

  B total = BITS(B, 1);
  __atomic_fetch_add(&total, V(B, 1), __ATOMIC_SEQ_CST);
  CHECK(B, total, 0x3f80);

  CHECK(H, second(2, V(H, 1), V(H, 2.5)), 0x4100);

  _Complex _Float16 z = {V(H, 1), V(H, 2)}, w = {V(H, 3), V(H, 4)};
  CHECK(H, __imag__(z * w), 0x4900);
  CHECK(H, __real__(z * w / w), 0x3c00);

  CHECK(H, long_block(), 0x5cb0);

  strict();
  return failures != 0;
}
