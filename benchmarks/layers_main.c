// Prints each layer's best time in nanoseconds an element, and a sum of its
// results' magnitudes.

#include "layers.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef SPREAD
#define SPREAD 4
#endif

enum { Count = 2048, Repeats = 50, Rounds = 25 };

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

// The gaps keep the arrays from sharing cache sets.
#define MEASURE(Name, Output, Input)                                           \
  {                                                                            \
    static struct {                                                            \
      _Alignas(64) Input X[Count + 160], Y[Count + 160];                       \
      Output Out[Count];                                                       \
    } Data;                                                                    \
    for (int I = 0; I < Count; ++I) {                                          \
      Data.X[I] = (float)((drand48() * 2 - 1) * SPREAD);                       \
      Data.Y[I] = (float)((drand48() * 2 - 1) * SPREAD);                       \
    }                                                                          \
    double Best = 1e30, Total = 0;                                             \
    for (int Round = 0; Round < Rounds; ++Round) {                             \
      double Start = now();                                                    \
      for (int Again = 0; Again < Repeats; ++Again)                            \
        Name(Data.Out, Data.X, Data.Y, Count);                                 \
      Best = __builtin_fmin(Best, now() - Start);                              \
    }                                                                          \
    for (int I = 0; I < Count; ++I)                                            \
      Total += __builtin_fabsf((float)Data.Out[I]);                            \
    printf(#Name " %g %g\n", Best / Repeats / Count, Total);                   \
  }

int main(void) { LAYERS(MEASURE) }
