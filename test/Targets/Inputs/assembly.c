// Operands of inline assembly keep their bits, in each kind of register.

#if defined(__SSE2__)
#define FLOAT "x"
#elif defined(__aarch64__) || defined(__arm__)
#define FLOAT "w"
#elif defined(__i386__) || defined(__wasm__)
#define FLOAT "r"
#else
#define FLOAT "f"
#endif

static volatile unsigned short pattern = 0x7d81; // A signalling NaN as a half.
#define BITS(x) __builtin_bit_cast(unsigned short, x)

#define TEST(T, place)                                                         \
  {                                                                            \
    T x = __builtin_bit_cast(T, (unsigned short)pattern), y, z = 2;            \
    int i = 5;                                                                 \
    __asm__ volatile("" : "+" place(x));                                       \
    __asm__ volatile("" : "=" place(y), "+r"(i), "+" place(z) : "0"(x));       \
    __asm__ volatile("" : : place(y), place((T)1));                            \
    failures += BITS(y) != pattern || z != 2 || i != 5;                        \
  }
#define EITHER(T, places)                                                      \
  {                                                                            \
    T x[2] = {3, 4};                                                           \
    __asm__ volatile("" : places(x[0]));                                       \
    failures += x[0] != 3 || x[1] != 4;                                        \
  }
#define BOTH(test, place) test(_Float16, place) test(__bf16, place)

int main(void) {
  int failures = 0;
  BOTH(TEST, "r")
  BOTH(TEST, FLOAT)
#ifndef __wasm__
  BOTH(EITHER, "+m")
  BOTH(EITHER, "+r,m")
  BOTH(EITHER, "+" FLOAT "m")
#endif

#ifdef __x86_64__
  // The value is in the low bits, where instructions look for it.
  _Float16 h;
  __bf16 b;
  int bits;
  __asm__("movd %1, %0" : "=x"(h) : "r"(0x4200));
  __asm__("pextrw $0, %1, %0" : "=r"(bits) : "x"(3.0bf16));
  __asm__ goto("movd %1, %0; jmp %l2" : "=x"(b) : "r"(0x4040) : : taken);
  return 1;
taken:;
  __bf16 __attribute__((ext_vector_type(8))) wide = 5;
  _Float16 __attribute__((ext_vector_type(2))) pair = {1, 2};
  __asm__("" : "+x"(wide), "+x"(pair));
  __asm__("roll $16, %0" : "+r"(pair));
  failures += h != 3 || bits != 0x4040 || b != 3 || wide[7] != 5 || pair.x != 2;
#elif defined(__aarch64__)
  BOTH(TEST, "x")
#elif defined(__riscv_zfh)
  float f;
  __asm__("fcvt.s.h %0, %1" : "=f"(f) : "f"(3.0f16));
  failures += f != 3;
#endif
  return failures;
}
