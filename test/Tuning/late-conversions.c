// Without F16C, a loop's conversions are expanded after the vectoriser. A half that is only
// computed with is then rounded inside a float, which must change no value.
// RUN: clang-f16 -fno-f16-dispatch -O2 -w %s -o %t && %t
// RUN: clang-f16 -fno-f16-dispatch -O3 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=f16.convert

typedef _Float16 H;
enum { Row = 1 << 13 };

// CHECK-LABEL: @through_registers(
// CHECK-NOT:   i16
// CHECK:       ret void
__attribute__((noinline)) void through_registers(float *restrict o, const float *a) {
  for (int i = 0; i < Row; ++i)
    o[i] = (H)a[i];
}

// The loop stays rolled, though it looks small until its conversions are expanded.
// CHECK-LABEL: @square(
// CHECK:       store <8 x i16>
// CHECK-NOT:   store
// CHECK:       ret void
void square(H *a) {
  for (int i = 0; i < 128; ++i)
    a[i] *= a[i];
}

// CHECK-LABEL: @strided(
// CHECK:       store <4 x i16>
void strided(H *restrict o, const H *a) {
  for (int i = 0; i < Row; ++i)
    o[i] = a[2 * i] + a[2 * i + 1];
}

// CHECK-LABEL: @wide(
// CHECK:       fmul <32 x float>
void wide(H *a) {
#pragma clang loop vectorize_width(32)
  for (int i = 0; i < Row; ++i)
    a[i] *= a[i];
}

__attribute__((noinline)) static void narrow(H *restrict o, const float *a) {
  for (int i = 0; i < Row; ++i)
    o[i] = a[i];
}

__attribute__((noinline)) static int differ(const float *a, const H *b) {
  int any = 0;
  for (int i = 0; i < Row; ++i) {
    float right = b[i];
    any |= __builtin_bit_cast(int, a[i]) != __builtin_bit_cast(int, right) &
           (a[i] == a[i] | right == right);
  }
  return any;
}

// Every float.
int main(void) {
  static float in[Row], got[Row];
  static H halves[Row];
  unsigned bits = 0;
  do {
    for (int i = 0; i < Row; ++i)
      in[i] = __builtin_bit_cast(float, bits++);
    through_registers(got, in);
    narrow(halves, in);
    if (differ(got, halves))
      return 1;
  } while (bits);
}
