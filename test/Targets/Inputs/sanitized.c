// What -fsanitize=f16,f16-underflow,f16-absorption says of the language's own operations.
#include <f16math.h>

#define INF __builtin_inff()
typedef _Float16 Halves __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(32)));

volatile _Float16 X = 300, One = 1, Zero = 0, Tiny = 1e-4f, Huge = INF, H;
volatile __bf16 Wide = 1e30f, B;
volatile float Big = 1e5f, Small = 1e-9f, Mask = -INF, NaN = __builtin_nanf("");
volatile double Vast = 1e300;
volatile long double Longest = 1e6;
volatile int Int = -70000, Count = 100;
volatile unsigned short Short = 65535;
volatile unsigned long long Long = -1;
volatile Halves V = {1, 2, 3, 4, 5, 400, 7, 8};
volatile Floats F = {1, 2, 3, 1e6, 5, 6, 7, 8};
_Atomic _Float16 Shared = 65504;

void conversions(void) {
  H = Big;     // <- 100000 overflows '_Float16', whose largest value is 65504
  H = Vast;    // <- 1e+300 overflows '_Float16'
  H = Longest; // <- 1e+06 overflows
  B = Vast;    // <- 1e+300 overflows '__bf16', whose largest value is 3.38953e+38
  H = Int;     // <- -70000 overflows
  H = Short;   // <- 65535 overflows
  H = Long;    // <- 1.84467e+19 overflows
  H = (float)Wide; // <- 1.00026e+30 overflows
  H = Small;   // <- 1e-09 underflows to zero in '_Float16', whose smallest positive value is 5.96046e-08
  V = __builtin_convertvector(F, Halves); // <- 1e+06 overflows
  V = (Halves){1, 2, 3, 4, 5, 400, 7, 8};
}

void arithmetic(void) {
  H = X * X;       // <- 300 * 300 = 90000 overflows '_Float16', whose largest value is 65504
  H = One / Zero;  // <- 1 / 0 = inf overflows
  H = Zero / Zero; // <- 0 / 0 gives a NaN in '_Float16'
  H = Huge - Huge; // <- inf - inf gives a NaN
  H = Huge * Zero; // <- inf * 0 gives a NaN
  B = Wide * Wide; // <- = 1.00051e+60 overflows '__bf16'
  H = Tiny * Tiny; // <- = 1.00033e-08 underflows
  H = (Big + 1) * (X - 2.0f); // <- (100000 + 1) * (300 - 2) = 2.98003e+07 overflows
  H = Big / (Small - Small);  // <- 100000 / (1e-09 - 1e-09) = inf overflows
  V = V * V;       // <- 400 * 400 = 160000 overflows
  Shared += X;     // <- 65504 + 300 = 65804 overflows
  // The optimiser knows this one, and nothing reads it.
  _Float16 Known = 400;
  Known *= Known;  // <- 400 * 400 = 160000 overflows
}

void functions(void) {
  H = expf16(X);          // <- exp(300) overflows
  H = expf16(-X);         // <- exp(-300) underflows
  H = logf16(Zero);       // <- log(0) = -inf overflows
  H = logf16(-One);       // <- log(-1) gives a NaN
  H = sqrtf16(-One);      // <- sqrt(-1) gives a NaN
  B = powbf16(Wide, 2);   // <- pow(1.00026e+30, 2) overflows '__bf16'
  H = tgammaf16(X);       // <- tgamma(300) overflows
  H = ldexpf16(One, 20);  // <- ldexp(1, 20) overflows
  H = fmaf16(X, X, One);  // <- 300 * 300 + 1 = 90001 overflows
  H = sinf16(Huge);       // <- sin(inf) gives a NaN
  H = fmodf16(One, Zero); // <- fmod(1, 0) gives a NaN
  V = __builtin_elementwise_log((Halves){1, 1, 1, 1, 1, 1, -One, 1}); // <- log(-1) gives a NaN
}

void sums(void) {
  _Float16 Sum = 2040, Sums[2] = {4096, 1};
  for (int I = 0; I < Count; ++I) {
    Sum += One; // <- adding 1 no longer changes the '_Float16' sum 2048
    Sums[I % 2] = Sums[I % 2] - One; // <- adding -1 no longer changes the '_Float16' sum 4096
  }
  H = Sum + One; // It is not a running sum.
  Sum += Zero;
  H = Sum + Sums[0];
}

// What was infinite or a NaN already is not made here, and an exact zero is no loss.
void quiet(void) {
  H = Mask;
  H = NaN;
  H = Huge + One;
  H = -Huge;
  H = expf16((_Float16)Mask - One);
  H = (_Float16)NaN * Zero;
  H = X - X;
  H = Zero * Tiny;
  H = One / Huge;
  H = logf16(One);
  H = powf16(Zero, X);
  H = Big * 0.655f;
  H = nextafterf16(65504, Huge);
  H = fmaxf16(NaN, One);
}

int main(void) {
  conversions();
  arithmetic();
  functions();
  sums();
  quiet();
}
