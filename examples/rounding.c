// Results that are easy to round twice. Each is compared with the right one.

#include <stdio.h>

static void report(const char *what, double got, double right) {
  printf("%-22s %-14.10g %s\n", what, got,
         got == right ? "correctly rounded" : "WRONG");
}

int main(void) {
  // Volatile, so that the program computes them and not the compiler.
  volatile _Float16 x = 0.007297516f16, y = 0.005340576f16, z = 300;
  report("exp(0.007297516)", __builtin_expf16(x), 1.0068359375);
  report("log(0.005340576)", __builtin_logf16(y), -5.23046875);
  report("sin(300)", __builtin_sinf16(z), -0.99951171875);
}
