// Each name computes its own function, for both types and with no libm.

// RUN: clang-f16 -std=gnu89 -Wall -Wextra -Werror %s -o %t && %t
// RUN: clang-f16 -O2 %s -o %t && %t
// RUN: clang-f16++ -x c++ -std=c++98 -O2 -DOVERLOADS %s -o %t && %t

// Strict floating point alone uses libm, to follow the rounding mode.
// RUN: clang-f16 -ffp-model=strict -DSTRICT %s -lm -o %t && %t
// RUN: clang-f16++ -x c++ -frounding-math -DSTRICT -O2 -DOVERLOADS %s -o %t && %t

#include <f16math.h>

#include <stdio.h>

static int Failures;
static volatile float Zero;

static void expect(const char *Call, float Got, float Want) {
  if (Got != Want) {
    printf("%s is %a, not %a\n", Call, Got, Want);
    ++Failures;
  }
}

#ifdef OVERLOADS
#define NAME(Name, Suffix) Name
#else
#define NAME(Name, Suffix) Name##Suffix
#endif

// Not constants, so that the compiled code runs.
#define H(X) ((_Float16)((X) + Zero))
#define B(X) ((__bf16)((X) + Zero))
#define BOTH(Name, HalfArgs, BFloatArgs, Want)                                 \
  expect(#Name "f16", NAME(Name, f16) HalfArgs, (_Float16)(Want));             \
  expect(#Name "bf16", NAME(Name, bf16) BFloatArgs, (__bf16)(Want))
#define ONE(Name, X, Want) BOTH(Name, (H(X)), (B(X)), Want)
#define TWO(Name, X, Y, Want) BOTH(Name, (H(X), H(Y)), (B(X), B(Y)), Want)

int main(void) {
  const float NaN = __builtin_nanf("");
  _Float16 HalfSin, HalfCos;
  __bf16 BFloatSin, BFloatCos;

  ONE(exp, 0.75, 2.117000017);
  ONE(exp2, 0.75, 1.681792831);
  ONE(exp10, 0.75, 5.623413252);
  ONE(log, 0.75, -0.287682072);
  ONE(log2, 0.75, -0.415037499);
  ONE(log10, 0.75, -0.124938737);
  ONE(sin, 0.75, 0.681638760);
  ONE(cos, 0.75, 0.731688869);
  ONE(tan, 0.75, 0.931596460);
  ONE(asin, 0.75, 0.848062079);
  ONE(acos, 0.75, 0.722734248);
  ONE(atan, 0.75, 0.643501109);
  ONE(sinh, 0.75, 0.822316732);
  ONE(cosh, 0.75, 1.294683285);
  ONE(tanh, 0.75, 0.635148952);
  ONE(sqrt, 0.75, 0.866025404);
  ONE(expm1, 0.75, 1.117000017);
  ONE(log1p, 0.75, 0.559615788);
  ONE(logp1, 0.75, 0.559615788);
  ONE(asinh, 0.75, 0.693147181);
  ONE(atanh, 0.75, 0.972955075);
  ONE(erf, 0.75, 0.711155634);
  ONE(erfc, 0.75, 0.288844366);
  ONE(tgamma, 0.75, 1.225416702);
  ONE(lgamma, 0.75, 0.203280951);
  ONE(cbrt, 0.75, 0.908560296);
  ONE(rsqrt, 0.75, 1.154700538);
  ONE(acosh, 2, 1.316957897);
  TWO(hypot, 3, -4, 5);
#ifndef STRICT // There they need a libm of C23.
  ONE(exp2m1, 0.75, 0.681792831);
  ONE(exp10m1, 0.75, 4.623413252);
  ONE(log2p1, 0.75, 0.807354922);
  ONE(log10p1, 0.75, 0.243038049);
  ONE(sinpi, 0.75, 0.707106781);
  ONE(cospi, 0.75, -0.707106781);
  ONE(tanpi, 0.75, -1.000000000);
  ONE(asinpi, 0.75, 0.269946544);
  ONE(acospi, 0.75, 0.230053456);
  ONE(atanpi, 0.75, 0.204832765);
  TWO(atan2pi, 1, -1, 0.75);
#endif
  ONE(fabs, -2.5, 2.5);
  ONE(floor, -2.25, -3);
  ONE(ceil, 2.25, 3);
  ONE(trunc, -2.75, -2);
  ONE(round, 2.5, 3);
  ONE(roundeven, 2.5, 2);
  ONE(rint, 3.5, 4);
  ONE(nearbyint, 2.5, 2);
  TWO(pow, 3, 0.75, 2.279507057);
  TWO(atan2, 1, -2, 2.677945045);
  TWO(fmod, 7.5, 2, 1.5);
  TWO(copysign, 3, -1, -3);
  TWO(fmax, NaN, 2, 2);
  TWO(fmin, 3, 2, 2);
  TWO(fmaximum, 3, 2, 3);
  TWO(fminimum, 3, 2, 2);
  TWO(fmaximum_num, 3, NaN, 3);
  TWO(fminimum_num, 3, 2, 2);
  BOTH(fma, (H(2), H(3), H(4)), (B(2), B(3), B(4)), 10);
  BOTH(ldexp, (H(3), -2), (B(3), -2), 0.75);

  NAME(sincos, f16)(H(0.75), &HalfSin, &HalfCos);
  NAME(sincos, bf16)(B(0.75), &BFloatSin, &BFloatCos);
  expect("sincosf16", HalfSin, (_Float16)0.681638760);
  expect("sincosf16", HalfCos, (_Float16)0.731688869);
  expect("sincosbf16", BFloatSin, (__bf16)0.681638760);
  expect("sincosbf16", BFloatCos, (__bf16)0.731688869);
  return Failures;
}
