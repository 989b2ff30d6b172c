// Vectors of any length neither crash nor hang a back end.
// DEFINE: %{compile} = timeout 60 clang-f16 -O2 -ff16-emulate -w -c %s -o %t.o
// RUN: %{compile} --target=arm-linux-gnueabihf -march=armv8.2-a+fp16+bf16
// RUN: %{compile} --target=thumbv8.1m.main-none-eabihf -march=armv8.1-m.main+mve.fp
// RUN: %{compile} --target=mips64el-linux-gnuabi64 -march=mips64r5 -mmsa
// RUN: %{compile} --target=aarch64-linux-gnu -march=armv8.6-a+fp16+bf16
// RUN: %{compile} --target=aarch64-linux-gnu -march=armv8.6-a+sve2+bf16

#define VECTOR(T, n) __typeof__(T __attribute__((ext_vector_type(n))))
#define TEST(T, n)                                                             \
  void use##T(T);                                                              \
  void split##T##n(VECTOR(T, n) *p) { VECTOR(T, n) v = *p; use##T(v[0]); use##T(v[n - 1]); } \
  void narrow##T##n(VECTOR(T, n) *p, VECTOR(double, n) *q) { *p = __builtin_convertvector(*q, VECTOR(T, n)); } \
  void widen##T##n(VECTOR(T, n) *p, VECTOR(double, n) *q) { *q = __builtin_convertvector(*p, VECTOR(double, n)); } \
  void compute##T##n(VECTOR(T, n) *p) { p[0] = __builtin_elementwise_fma(p[1] / p[2], p[3], p[4]); } \
  void compare##T##n(VECTOR(T, n) *p, VECTOR(short, n) *q) { *q = p[0] < p[1]; }
#define BOTH(n) TEST(_Float16, n) TEST(__bf16, n)
BOTH(1) BOTH(2) BOTH(3) BOTH(4) BOTH(5) BOTH(6) BOTH(8) BOTH(12)

void masked(VECTOR(_Bool, 8) mask, VECTOR(__bf16, 8) *v, __bf16 *p) {
  __builtin_masked_store(mask, *v, p);
}
