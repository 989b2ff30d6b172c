// Types that users name by an attribute, and the standard library's code on the language's own.
// DEFINE: %{build} = clang-f16++ -std=c++20 -Werror -fsanitize=f16 %s -o %t
// RUN: %{build} -O0 && %expect %t
// RUN: %{build} -O2 && %expect %t
// RUN: %{build} -O2 -flto=thin -fuse-ld=lld && %expect %t
// RUN: %{build} -O2 -flto -fuse-ld=lld && %expect %t
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && %{build} -O1 -save-temps -w && %expect %t
// RUN: %{build} -O1 -emit-llvm -c -o %t.bc && clang-f16++ -fsanitize=f16 %t.bc -o %t && %expect %t
#include <bit>
#include <charconv>
#include <complex>
#include <numeric>
#include <stdfloat>
#include <string>
#include <vector>

struct [[f16::half]] Half {
  unsigned short Bits;
  Half(float F) : Bits(std::bit_cast<unsigned short>(_Float16(F))) {}
  explicit Half(unsigned short Bits) : Bits(Bits) {}
  operator float() const { return std::bit_cast<_Float16>(Bits); }
  Half &operator*=(const Half &Other) { return *this = float(*this) * float(Other); }
  friend Half operator-(Half A, Half B) { return float(A) - float(B); }
};

typedef unsigned short bf16_t __attribute__((f16_bfloat));
[[f16::bfloat]] bf16_t pack(double X) { return std::bit_cast<unsigned>(float(X)) >> 16; }
// It is in the table.
unsigned short ggml_fp32_to_fp16(float X) { return Half(X).Bits; }

volatile float X = 300;

__attribute__((no_sanitize("f16-overflow"))) _Float16 unchecked(const std::vector<_Float16> &V) {
  const _Float16 Sum = std::accumulate(V.begin(), V.end(), _Float16(0));
  return Sum - Sum; // <- inf - inf gives a NaN
}

int main() {
  const std::string NeedsCleanup(100, ' ');
  Half H = X;
  H *= H;                     // <- 300 * 300 = 90000 overflows 'Half'
  H = H - H;                  // <- inf - inf gives a NaN in 'Half'
  H = Half((unsigned short)0x7c00);
  pack(X * 1e300);            // <- = 3e+302 overflows 'bf16_t'
  ggml_fp32_to_fp16(X * 1e3f); // <- = 300000 overflows

  const std::vector<_Float16> V(1000, X);
  volatile _Float16 Sink = std::accumulate(V.begin(), V.end(), _Float16(0)); // <- overflows
  Sink = std::inner_product(V.begin(), V.end(), V.begin(), _Float16(0));     // <- = 90000 overflows
  Sink = std::exp(V[0]);                                                     // <- exp(300) overflows
  Sink = std::norm(std::complex<_Float16>(V[0], 1));                         // <- overflows
  Sink = unchecked(V);
  _Float16 Read = 0;
  const char Text[] = "1e9";
  return std::from_chars(Text, Text + 3, Read).ec != std::errc::result_out_of_range;
}
