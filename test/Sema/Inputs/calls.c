// Passes values of type T in every way, and prints each way that loses a bit.
#include <stdarg.h>
#include <stdio.h>

#define OPAQUE __attribute__((weak))
#define BITS(X) __builtin_bit_cast(unsigned short, X)
#define EXPECT(X, I)                                                           \
  (BITS(X) == Patterns[I] ||                                                   \
   (Failed = printf("line %d: %s is %04x\n", __LINE__, #X, BITS(X))))

// Signalling NaNs of both types, a subnormal and a negative number.
static const unsigned short Patterns[] = {0x7c01, 0x7f81, 0x0001, 0xc248};
static int Failed;

typedef struct { T A; } One;
typedef struct { T A, B, C; } Three;
typedef struct { T A; float B; T C; } Mixed;
typedef union { T A; char B; } Union;
typedef T Two __attribute__((vector_size(4)));
typedef T Eight __attribute__((vector_size(16)));

#define SECOND(Type) OPAQUE Type second##Type(Type X, Type Y) { return Y; }
OPAQUE T second(T X, T Y) { return Y; }
SECOND(One) SECOND(Three) SECOND(Mixed) SECOND(Union) SECOND(Two) SECOND(Eight)

OPAQUE T last(T A, int B, T C, double D, T E, T F, T G, T H, T I, T J, T K, T L,
              T M, T N, T O, T P, T Q) {
  EXPECT(A, 0), EXPECT(C, 1), EXPECT(E, 2), EXPECT(P, 0);
  return Q;
}

OPAQUE void variadic(T Named, ...) {
  va_list List;
  va_start(List, Named);
  EXPECT(Named, 3);
  // Enough to use up the registers.
  for (int I = 0; I != 12; ++I) {
    T X = va_arg(List, T);
    EXPECT(X, I % 4);
  }
  Failed |= va_arg(List, int) != 7 || va_arg(List, double) != 0.5;
  One S = va_arg(List, One);
  Three U = va_arg(List, Three);
  Two V = va_arg(List, Two);
  EXPECT(S.A, 1), EXPECT(U.A, 0), EXPECT(U.C, 2), EXPECT((T)V[1], 1);
  va_end(List);
}

#ifdef COMPLEX
typedef _Complex T Complex;
SECOND(Complex)

OPAQUE Complex variadicComplex(int Named, ...) {
  va_list List;
  va_start(List, Named);
  va_arg(List, Complex);
  Complex Z = va_arg(List, Complex);
  va_end(List);
  return Z;
}
#endif

int main(void) {
  T A = __builtin_bit_cast(T, Patterns[0]), B = __builtin_bit_cast(T, Patterns[1]),
    C = __builtin_bit_cast(T, Patterns[2]), D = __builtin_bit_cast(T, Patterns[3]);
  EXPECT(second(D, A), 0), EXPECT(second(D, B), 1), EXPECT(second(D, C), 2);
  EXPECT(last(A, 1, B, 2, C, D, D, D, D, D, D, D, D, D, D, A, B), 1);

  One S = secondOne((One){A}, (One){B});
  Three U = secondThree((Three){D, D, D}, (Three){A, B, C});
  Mixed M = secondMixed((Mixed){D, 1, D}, (Mixed){A, 2, B});
  Union N = secondUnion((Union){D}, (Union){A});
  Two V = secondTwo((Two){D, D}, (Two){A, B});
  Eight W = secondEight((Eight){D}, (Eight){A, B, C, D, D, C, B, A});
  EXPECT(S.A, 1), EXPECT(U.A, 0), EXPECT(U.B, 1), EXPECT(U.C, 2);
  EXPECT(M.A, 0), EXPECT(M.C, 1), EXPECT(N.A, 0);
  EXPECT((T)V[0], 0), EXPECT((T)V[1], 1), EXPECT((T)W[1], 1), EXPECT((T)W[7], 0);
  variadic(D, A, B, C, D, A, B, C, D, A, B, C, D, 7, 0.5, S, U, V);

#ifdef COMPLEX
  Complex Y = {D, C}, Z = {A, B};
  Complex Fixed = secondComplex(Y, Z), Varying = variadicComplex(0, Y, Z);
  EXPECT((T)__real Fixed, 0), EXPECT((T)__imag Fixed, 1);
  EXPECT((T)__real Varying, 0), EXPECT((T)__imag Varying, 1);
#endif
  return Failed != 0;
}
