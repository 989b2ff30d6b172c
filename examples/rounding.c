// Results that are easy to round twice. Each is printed beside the right one.

#include <stdio.h>

static void report(const char *what, double got, double right) {
  printf("%-22s %-14.10g %s\n", what, got,
         got == right ? "correctly rounded" : "WRONG");
}

int main(void) {
  // Volatile, so that the program computes them and not the compiler.
  volatile _Float16 x = 0.007297516f16;
  report("exp(0.007297516)", __builtin_expf16(x), 1.0068359375);

  volatile _Float16 a = 1.5f16, b = 683.0f16, c = 0x1p-24f16;
  report("fma(1.5, 683, 2^-24)", __builtin_fmaf16(a, b, c), 1025);

  volatile long double wide = 1 + 0x1p-11L + 0x1p-60L;
  report("1 + 2^-11 + 2^-60", (_Float16)wide, 1 + 0x1p-10);
}
