// The exact functions agree with libm's for float: on every value, and on a
// sample of pairs. The integer powers agree with its pow on long doubles.

// RUN: clang-f16 -O2 -DT=_Float16 -DS=f16 -DP=10 %s -lm -o %t && %t
// RUN: clang-f16 -O2 -DT=__bf16 -DS=bf16 -DP=7 %s -lm -o %t && %t

#define _GNU_SOURCE
#include <f16math.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define JOIN(Name, Suffix) Name##Suffix
#define WITH(Name, Suffix) JOIN(Name, Suffix)
#define F(Name) WITH(Name, S)
#define VALUE(Bits) __builtin_bit_cast(T, (unsigned short)(Bits))
#define BITS(X) __builtin_bit_cast(unsigned short, X)

enum { Infinity = 0x8000 - (1 << P), Quiet = 1 << (P - 1) };
static unsigned I, J;

static void same(const char *What, double Got, double Want) {
  if (isnan(Got) ? isnan(Want) : Got == Want && signbit(Got) == signbit(Want))
    return;
  printf("%s is %a, not %a, for %#x and %#x\n", What, Got, Want, I, J);
  exit(1);
}
#define SAME(Got, Want) same(#Got, Got, Want)

static void ofOne(T X) {
  const float W = X;
  const int IsSubnormal = W != 0 && (I & Infinity) == 0;
  SAME(F(fpclassify)(X), IsSubnormal ? FP_SUBNORMAL : fpclassify(W));
  SAME(F(isnormal)(X), isnormal(W) && !IsSubnormal);
  SAME(F(issubnormal)(X), IsSubnormal);
  SAME(F(isnan)(X), !!isnan(W));
  SAME(F(isinf)(X), !!isinf(W));
  SAME(F(isfinite)(X), !!isfinite(W));
  SAME(F(iszero)(X), W == 0);
  SAME(F(signbit)(X), I >> 15);
  SAME(F(issignaling)(X), isnan(W) && !(I & Quiet));
  SAME(F(ilogb)(X), ilogbf(W));
  SAME(F(llogb)(X) == llogbf(W), 1);
  SAME(F(logb)(X), logbf(W));

  int Exponent, WideExponent;
  SAME(F(frexp)(X, &Exponent), frexpf(W, &WideExponent));
  SAME(Exponent, WideExponent);
  T Whole;
  float WideWhole;
  SAME(F(modf)(X, &Whole), modff(W, &WideWhole));
  SAME(Whole, WideWhole);
  if (fabsf(W) < 0x1p63f) {
    SAME(F(lround)(X), lroundf(W));
    SAME(F(llrint)(X), llrintf(W));
  }
  SAME(F(scalbln)(X, -(1L << 40)), scalblnf(W, -(1L << 40)));

  // The neighbour is the nearest value beyond the float's neighbour.
  const T Up = F(nextup)(X);
  SAME(F(nextdown)(-X), -Up);
  SAME(F(nexttoward)(X, INFINITY), Up);
  if (W < INFINITY)
    SAME(Up > X && (W == 0 ? BITS(Up) == 1 : abs(BITS(Up) - (int)I) == 1), 1);

  for (int Direction = 0; Direction < 5; ++Direction) {
    const float N = (float[]){ceilf(W), floorf(W), truncf(W), roundf(W),
                              roundevenf(W)}[Direction];
    for (int Width = 1; Width < 20; Width += 7) {
      const float End = ldexpf(1, Width);
      SAME(F(fromfp)(X, Direction, Width), 2 * N >= -End && 2 * N < End ? N : NAN);
      SAME(F(ufromfpx)(X, Direction, Width), N >= 0 && N < End ? N : NAN);
    }
  }

  T Made;
  const int IsPayload = !signbit(W) && W < Quiet && W == truncf(W);
  SAME(F(setpayload)(&Made, X), !IsPayload);
  SAME(F(getpayload)(&Made), IsPayload ? W : -1);
  SAME(F(setpayloadsig)(&Made, X), !IsPayload || W == 0);
  SAME(F(canonicalize)(&Made, &X), 0);
  SAME(BITS(Made), isnan(W) ? I | Quiet : I);
}

static void ofTwo(T X, T Y) {
  const float W = X, Z = Y;
  int Quotient, WideQuotient = 0;
  SAME(F(remquo)(X, Y, &Quotient), remquof(W, Z, &WideQuotient));
  SAME(Quotient, WideQuotient % 8);
  SAME(F(remainder)(X, Y), remquof(W, Z, &WideQuotient));
  SAME(F(fdim)(X, Y), (T)fdim(W, Z));
  SAME(F(nextafter)(X, Y), W < Z   ? F(nextup)(X)
                           : W > Z ? F(nextdown)(X)
                           : W == Z ? Z : NAN);
  SAME(F(nexttoward)(X, Z), F(nextafter)(X, Y));
  SAME(F(islessgreater)(X, Y), islessgreater(W, Z));
  SAME(F(fmaximum_mag)(X, Y), fmaximum_magf(W, Z));
  SAME(F(fminimum_mag_num)(X, Y), fminimum_mag_numf(W, Z));
  SAME(F(powr)(X, Y), isnan(expf(Z * logf(W))) ? NAN : F(pow)(F(fabs)(X), Y));
  if (!isunordered(W, Z)) {
    SAME(F(totalorder)(&X, &Y), totalorderf(&W, &Z));
    SAME(F(totalordermag)(&X, &Y), totalordermagf(&W, &Z));
  }
}

static void ofInteger(T X, long long N) {
  const long double W = X, Root = powl(fabsl(W), 1.0L / N);
  J = N;
  SAME(F(pown)(X, N), (T)powl(W, N));
  // The sum is exact, or else no tie is near.
  SAME(F(compoundn)(X, N), W < -1 ? NAN
                           : fabsl(W) > 0x1p-40 || !(W == W) ? (T)powl(1 + W, N)
                                                : (T)expl(N * log1pl(W)));
  SAME(F(rootn)(X, N), N == 0 || isnan(W) || (W < 0 && N % 2 == 0) ? NAN
                       : (T)(N % 2 ? copysignl(Root, W) : Root));
}

int main(void) {
  static const unsigned short Edges[] = {0, 1, 0x8000, Infinity, 0x7fff, 0x4000};
  static const long long Powers[] = {0, 1, -1, 2, 3, -4, 17, 1001, -(1LL << 24), 1LL << 55};
  for (I = 0; I < 0x10000; ++I) {
    ofOne(VALUE(I));
    for (int Try = 0; Try < 30; ++Try) {
      J = (Try < 6 ? Edges[Try] : Try < 18 ? rand() : I - rand() % (8 << P)) & 0xffff;
      ofTwo(VALUE(I), VALUE(J));
    }
    for (int Try = I % 2; Try < 10; Try += 2)
      ofInteger(VALUE(I), Powers[Try]);
  }
}
