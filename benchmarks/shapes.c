// Runs the kernels that shapes.py lists in KERNELS(X), from both compilers.
// Prints `name ours stock same`: nanoseconds an element, and whether the
// results agree. With -DTRACE it runs each once, between calls of mark().

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "kernels.h"

enum { Room = 4096, Rounds = 7 };
typedef void Kernel(void *, const void *, const void *, long);
// The gaps keep the arrays from sharing cache sets.
static struct {
  _Alignas(64) float Out[Room + 80];
  unsigned short A[Room + 160], B[Room];
  char Mask[2 * Room];
  float Floats[Room];
} Data;
static float Ours[Room];

// Magnitudes from 1/16 to 16.
__attribute__((noinline)) void fill(int IsHalf) {
  unsigned Seed = 1;
  for (int I = 0; I < 3 * Room; ++I) {
    Seed = Seed * 1664525 + 1013904223;
    unsigned Sign = Seed >> 31, Size = Seed >> 8 & 0x1fff;
    unsigned short Bits =
        Sign << 15 | (IsHalf ? 0x2c00 + Size : 0x3d80 + (Size >> 3));
    Data.Mask[I % Room] = I % 4 != 1;
    if (I < Room)
      Data.A[I] = Bits;
    else if (I < 2 * Room)
      Data.B[I - Room] = Bits;
    else
      Data.Floats[I - 2 * Room] = (int)Seed * 0x1p-28f;
  }
}

#ifdef TRACE
__attribute__((noinline)) void mark(void) { __asm__ volatile(""); }

static void compare(const char *Name, Kernel *First, Kernel *Second) {
  fill(*Name == 'f');
  Kernel *Both[] = {First, Second};
  for (int Who = 0; Who < 2; ++Who) {
    mark();
    Both[Who](Data.Out, Data.A, Data.B, COUNT);
    mark();
  }
}
#else
static double measure(Kernel *Run, long Repeats) {
  struct timespec Start, End;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Start);
  for (long I = 0; I < Repeats; ++I)
    Run(Data.Out, Data.A, Data.B, COUNT);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &End);
  return ((End.tv_sec - Start.tv_sec) * 1e9 + (End.tv_nsec - Start.tv_nsec)) /
         Repeats;
}

static void compare(const char *Name, Kernel *First, Kernel *Second) {
  fill(*Name == 'f');
  Kernel *Both[] = {First, Second};
  long Repeats[2];
  double Best[2] = {1e99, 1e99};
  for (int Who = 0; Who < 2; ++Who) {
    memcpy(Ours, Data.Out, sizeof Ours);
    memset(Data.Out, 0, sizeof Data.Out);
    Repeats[Who] = 1 + 2e5 / measure(Both[Who], 3);
  }
  int Same = !memcmp(Ours, Data.Out, sizeof Ours);
  for (int Round = 0; Round < 2 * Rounds; ++Round) {
    double Took = measure(Both[Round % 2], Repeats[Round % 2]);
    Best[Round % 2] = Took < Best[Round % 2] ? Took : Best[Round % 2];
  }
  printf("%s %f %f %d\n", Name, Best[0] / COUNT, Best[1] / COUNT, Same);
}
#endif

#define DECLARE(Name) Kernel ours_##Name, stock_##Name;
#define COMPARE(Name) compare(#Name, ours_##Name, stock_##Name);
KERNELS(DECLARE)
int main(void) { KERNELS(COMPARE) }
