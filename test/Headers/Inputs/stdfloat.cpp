// Exits with 0 if the library supports both types. It is built with <stdfloat>
// before these headers, and after them.

#include <algorithm>
#include <atomic>
#include <bit>
#include <charconv>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <sstream>
#include <string>
#include <unordered_set>
#if __has_include(<format>)
#include <format>
#endif
#include <stdfloat>

#define EXPECT(...)                                                            \
  ((__VA_ARGS__) ? void()                                                      \
                 : (printf("%d: %s\n", __LINE__, #__VA_ARGS__), exit(1)))
#define GIVES(Type, ...) static_assert(same_as<decltype(__VA_ARGS__), Type>)

using namespace std;
using H = float16_t;
using B = bfloat16_t;

template <class T> static string text(T X, auto... Format) {
  char Buffer[64];
  return {Buffer, to_chars(Buffer, end(Buffer), X, Format...).ptr};
}

template <class T> static T number(const string &Text, auto... Format) {
  T X = -7;
  from_chars(Text.data(), Text.data() + Text.size(), X, Format...);
  return X;
}

template <class T> static void traits() {
  using Limits = numeric_limits<const T>;
  static_assert(floating_point<T> && is_arithmetic_v<T> && is_signed_v<T>);
  static_assert(is_scalar_v<volatile T> && !is_integral_v<T>);
  static_assert(Limits::is_iec559 && Limits::lowest() == -Limits::max());
  static_assert(nextafter(T(1), T(2)) == 1 + Limits::epsilon());
  static_assert(nextafter(T(0), T(1)) == Limits::denorm_min());
  static_assert(isnan(Limits::signaling_NaN()) && isinf(Limits::infinity()));
  static_assert(numbers::e_v<T> == T(2.718281828) && fabs(T(-2)) == 2);
  EXPECT(ilogb(Limits::min()) + 1 == Limits::min_exponent);
  EXPECT(ilogb(Limits::max()) + 1 == Limits::max_exponent);
  EXPECT(ldexp(T(1), 1 - Limits::digits) == Limits::epsilon());
  EXPECT(int(log10(double(Limits::max()))) == Limits::max_exponent10);
  EXPECT(int(log10(double(Limits::min()))) == Limits::min_exponent10);
}

template <class T> static void maths(T Two) {
  GIVES(T, std::tgamma(Two));
  GIVES(T, std::hypot(Two, Two, Two));
  GIVES(T, std::lerp(Two, Two, Two));
  GIVES(float, std::fmax(Two, 1.0f));
  GIVES(double, std::pow(Two, 3));
  GIVES(double, std::fma(1, Two, Two));
  GIVES(bool, std::isless(Two, 3));
  EXPECT(std::pow(3, Two) == 9 && std::isgreater(Two, T(1)));
  EXPECT(std::hypot(Two, T(3), T(6)) == 7 && lerp(Two, T(4), T(0.5)) == 3);
  EXPECT(std::max(Two, T(3)) == 3 && std::abs(-Two) == 2);
#ifdef __cpp_lib_math_special_functions
  GIVES(T, std::beta(Two, Two));
  EXPECT(std::hermite(2, Two) == 14 && std::assoc_laguerre(1, 3, Two) == 2);
#endif
}

template <class T> static void complexes() {
  using C = complex<T>;
  constexpr C Z(3, 4);
  static_assert(sizeof(C) == 4 && Z * Z == C(-7, 24) && conj(Z).imag() == -4);
  const C Large = Z * T(128);
  EXPECT(abs(Large) == 640 && Large / Large == T(1) && norm(Z) == 25);
  EXPECT(std::sqrt(Z) == C(2, 1) && T(25) / Z == conj(Z) && exp(C()) == C(1));
  EXPECT(std::pow(Z, T(2)) == Z * Z && polar(T(2)) == C(2));
  complex<float> Wide = Z;
  EXPECT(C(Wide += 1) == Z + T(1) && complex<double>(Z).real() == 3);
  EXPECT((ostringstream() << Z).str() == "(3,4)");
}

template <class T> static void utilities() {
  atomic<T> Sum = T(1);
  Sum += T(2), Sum.fetch_sub(T(0.5));
  EXPECT(Sum.exchange(T(8)) == 2.5 && Sum == 8);
  EXPECT(unordered_set<T>{T(0), -T(0), T(1), T(2)}.size() == 3);
  T X = 0;
  EXPECT(istringstream("-1.5") >> X && X == -1.5);
  EXPECT(!(istringstream("3.4e38") >> X) && X == numeric_limits<T>::max());
  EXPECT((wostringstream() << T(0.25)).str() == L"0.25");
#ifdef __cpp_lib_format
  EXPECT(format("{:>6.2f}|{}", T(1.5), T(3)) == "  1.50|3");
#endif
}

/// Each value comes back from each form, and not from one digit fewer.
template <class T> static void roundTrips() {
  for (unsigned Bits = 0; Bits < 0x10000; ++Bits) {
    const T X = bit_cast<T>(uint16_t(Bits));
    const auto IsX = [&](T Y) {
      return isnan(X) ? isnan(Y) : bit_cast<uint16_t>(Y) == Bits;
    };
    EXPECT(IsX(number<T>(text(X))));
    for (chars_format Form : {chars_format::fixed, chars_format::scientific,
                              chars_format::general, chars_format::hex})
      EXPECT(IsX(number<T>(text(X, Form), Form)));
    const string Short = text(X, chars_format::scientific);
    if (const size_t Point = Short.find('.'); Point != string::npos) {
      const int Fewer = int(Short.find('e') - Point) - 2;
      EXPECT(!IsX(number<T>(text(X, chars_format::scientific, Fewer))));
    }
  }
}

static void spellings() {
  EXPECT(text(0.1f16) == "0.1" && text(65504.0f16) == "65504");
  EXPECT(text(6e-8f16) == "6e-08" && text(1e30bf16) == "1e+30");
  EXPECT(text(0x1p-24f16, chars_format::hex) == "1p-24");
  char Small[2];
  EXPECT(to_chars(Small, end(Small), 1.5f16).ec == errc::value_too_large);

  // A double cannot tell these from the tie.
  EXPECT(number<H>("2049") == 2048);
  EXPECT(number<H>("2049.00000000000000000000001") == 2050);
  EXPECT(number<B>("258.99999999999999999999") == 258);
  EXPECT(number<H>("1.002000000000000000001", chars_format::hex) > 1);
  // These leave the variable alone.
  for (const char *Bad : {"", "+1", "-", ".", "65520", "1e-9", "1e99999999999"})
    EXPECT(number<H>(Bad) == -7);
  EXPECT(number<H>("1e") == 1 && number<H>("1", chars_format::scientific) == -7);
  EXPECT(isinf(number<B>("-Infinity")) && isnan(number<B>("nan(1)")));
}

template <class T> static void all() {
  traits<T>(), maths(T(2)), complexes<T>(), utilities<T>(), roundTrips<T>();
}

int main() {
  all<H>(), all<B>(), spellings();
  // libm's float would round this one twice.
  volatile H Hard = 0x1.de4p-8f16;
  EXPECT(std::exp(Hard) == 0x1.01cp+0f16);
}
