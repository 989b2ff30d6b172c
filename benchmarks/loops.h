// Times each loop before main() runs, and prints its name and its best time in
// nanoseconds an element.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef _Float16 half;
typedef __bf16 bfloat;

#ifdef __clang__
#define MATHS(name, ...) __builtin_##name##f16(__VA_ARGS__)
#else // GCC would call functions that glibc lacks.
#define MATHS(name, ...) (half) __builtin_##name##f(__VA_ARGS__)
#endif

enum { Count = 4096, Repeats = 60 };
typedef void Loop(void *, const void *, const void *, int);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static void measure(const char *name, Loop *volatile loop, void *a, void *b) {
  static _Alignas(64) double out[Count];
  double best = 1e30;
  for (int repeat = 0; repeat < Repeats; ++repeat) {
    double start = now();
    for (int again = 0; again < 8; ++again)
      loop(out, a, b, Count);
    double time = now() - start;
    best = time < best ? time : best;
  }
  printf("%s %g\n", name, best / (8 * Count));
}

#define DEFINE(name, Out, In, body)                                            \
  static void name(void *restrict out, const void *first, const void *second,  \
                   int n) {                                                    \
    Out *o = out;                                                              \
    const In *a = first, *b = second;                                          \
    body;                                                                      \
  }                                                                            \
  __attribute__((constructor)) static void time_##name(void) {                 \
    static _Alignas(64) In data[4 * Count];                                    \
    for (int i = 0; i < 4 * Count; ++i)                                        \
      data[i] = drand48() * 8 - 4;                                             \
    measure(#name, name, data, data + 2 * Count);                              \
  }
#define KERNEL(name, Out, In, step)                                            \
  DEFINE(name, Out, In, for (int i = 0; i < n; ++i) step)
#define REDUCTION(name, Out, In, step)                                         \
  DEFINE(name, Out, In, Out s = 0; for (int i = 0; i < n; ++i) step; *o = s)

int main(void) { return 0; }
