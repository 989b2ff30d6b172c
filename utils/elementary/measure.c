//===- measure.c - The error of pow, atan2 and atan2pi --------------------===//
//
//   clang-f16 -O2 measure.c -lm -o measure && ./measure [STEP]
//
// Tries every STEP-th positive first argument (by default all) with every
// second one; the sign of the first changes only the result's sign. The
// reference is the C library's function on doubles.
//
//===----------------------------------------------------------------------===//

#include <f16math.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { Count = 0x10000 };

/// Just under z for a tiny z, as a double is too short to show. It matters when
/// z is a tie.
static double atan2Reference(double Y, double X) {
  double Angle = atan2(Y, X);
  return Angle < 0x1p-20 ? Angle * (1 - 0x1p-50) : Angle;
}

static double atan2piReference(double Y, double X) {
  return atan2(Y, X) / M_PI;
}

/// An error is in units of the distance from the right value to the wrong one.
#define MEASURE(Type, Function, Reference)                                     \
  do {                                                                         \
    static Type All[Count], Got[Count];                                        \
    long Pairs = 0, Wrong = 0;                                                 \
    double Worst = 0.5;                                                        \
    for (int I = 0; I < Count; ++I)                                            \
      All[I] = __builtin_bit_cast(Type, (unsigned short)I);                    \
    for (int I = 0; I < Count / 2; I += Step, Pairs += Count) {                \
      for (int J = 0; J < Count; ++J)                                          \
        Got[J] = Function(All[I], All[J]);                                     \
      for (int J = 0; J < Count; ++J) {                                        \
        double Exact = Reference(All[I], All[J]);                              \
        double Want = (Type)Exact, Result = Got[J];                            \
        if (Result == Want || (isnan(Result) && isnan(Want)))                  \
          continue;                                                            \
        ++Wrong;                                                               \
        double Error = fabs((Result - Exact) / (Result - Want));               \
        Worst = fmax(Worst, isnan(Error) ? INFINITY : Error);                  \
        Adjacent &= abs(__builtin_bit_cast(short, Got[J]) -                    \
                        __builtin_bit_cast(short, (Type)Exact)) == 1;          \
      }                                                                        \
    }                                                                          \
    printf("%-11s %ld of %ld misrounded, largest error %.6f\n", #Function,     \
           Wrong, Pairs, Worst);                                               \
  } while (0)

int main(int Argc, char **Argv) {
  int Step = Argc > 1 ? atoi(Argv[1]) : 1, Adjacent = 1;
  if (Step < 1) {
    fputs("usage: measure [STEP]\n", stderr);
    return 2;
  }
  MEASURE(_Float16, powf16, pow);
  MEASURE(__bf16, powbf16, pow);
  MEASURE(_Float16, atan2f16, atan2Reference);
  MEASURE(__bf16, atan2bf16, atan2Reference);
  MEASURE(_Float16, atan2pif16, atan2piReference);
  MEASURE(__bf16, atan2pibf16, atan2piReference);
  if (!Adjacent)
    puts("some result is not a neighbour of the right one");
  return !Adjacent;
}
