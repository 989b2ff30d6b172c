//===- ExhaustiveTest.cpp - All 2^32 pairs, and all 2^32 floats -----------===//
//
// Too slow for every run: `utils/build exhaustive` runs them.
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "Support/Rounding.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"
#include <deque>

using namespace llvm;

namespace f16::test {
namespace {

constexpr unsigned Row = 0x10000;

// The other machines use an instruction, or the same steps as one of these.
ArrayRef<Machine> x86() {
  return machines().take_while(
      [](const Machine &M) { return StringRef(M.Triple).contains("86"); });
}
/// For what is done on integers, alike everywhere.
ArrayRef<Machine> anyOne() { return machines().take_front(); }

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest reads the prefix.
class DISABLED_Exhaustive : public testing::TestWithParam<bool> {
protected:
  const fltSemantics &Format =
      GetParam() ? APFloat::IEEEhalf() : APFloat::BFloat();
  const std::vector<float> Value = allValues(Format);

  /// The arguments are the halves of a 32-bit count, or for one, all of it.
  /// \p Right gives what is to be rounded: in double that is harmless.
  template <typename Function>
  void expect(const Formula &F, ArrayRef<Machine> On, Function Right);
};

template <typename Function>
void DISABLED_Exhaustive::expect(const Formula &F, ArrayRef<Machine> On,
                                 Function Right) {
  std::deque<std::pair<const char *, Kernel>> Kernels;
  for (const Machine &M : On)
    Kernels.emplace_back(std::piecewise_construct, std::tuple(M.CPU),
                         std::tuple(M, GetParam() ? "half" : "bfloat", F,
                                    Kernel::Options{1, /*Optimize=*/true}));

  Rounder Round(Format);
  const bool OneArgument = StringRef(F.Types).count(' ') == 1;
  std::vector<uint32_t> Counts(Row);
  std::vector<uint16_t> Highs(Row), Lows(Row), Got(Row), Accepted;
  std::iota(Lows.begin(), Lows.end(), 0);
  std::vector<double> Want(Row);
  for (unsigned High : seq(Row)) {
    for (unsigned Low = 0; Low < Row; ++Low) {
      Counts[Low] = High << 16 | Low;
      Highs[Low] = High;
      Want[Low] = Round(Right(High, Low));
    }
    Accepted.clear();
    for (const auto &[CPU, K] : Kernels)
      for (int Error : K.errors()) {
        K.run(Error, Row, Got.data(),
              OneArgument ? static_cast<void *>(Counts.data()) : Highs.data(),
              Lows.data());
        if (Got == Accepted)
          continue;
        for (unsigned Low = 0; Low < Row; ++Low)
          if (!same(Value[Got[Low]], Want[Low]))
            FAIL() << CPU << ", error " << Error << ": " << std::hex
                   << Counts[Low] << " gives " << Value[Got[Low]] << ", not "
                   << Want[Low];
        Accepted = Got;
      }
  }
}

#define F16_PAIRS(Name, Instruction, On, Expression)                           \
  TEST_P(DISABLED_Exhaustive, Name) {                                          \
    expect({"T T T", "%r = " Instruction}, On,                                 \
           [&](unsigned High, unsigned Low) {                                  \
             double X = Value[High], Y = Value[Low];                           \
             return Expression;                                                \
           });                                                                 \
  }

/// fmod by long division, where libm takes a step for each bit. With so few
/// bits in the operands, a quotient below 2^40 truncates rightly and each step
/// is exact.
double remainderOf(double X, double Y) {
  if (!std::isfinite(X) || !(fabs(Y) > 0))
    return NAN;
  double Rest = fabs(X), Divisor = fabs(Y);
  if (Rest < Divisor)
    return X;
  while (Divisor * 0x1p39 < Rest)
    Divisor *= 0x1p39;
  while (Divisor >= fabs(Y)) {
    Rest -= double(int64_t(Rest / Divisor)) * Divisor;
    Divisor *= 0x1p-39;
  }
  return copysign(Rest, X);
}

F16_PAIRS(Sums, "fadd T %a, %b", x86(), X + Y)
F16_PAIRS(Products, "fmul T %a, %b", x86(), (X * Y))
F16_PAIRS(Quotients, "fdiv T %a, %b", machines(), X / Y)
F16_PAIRS(Remainders, "frem T %a, %b", anyOne(), remainderOf(X, Y))
F16_PAIRS(Maxima, "call T @llvm.maximumnum(T %a, T %b)", anyOne(),
          X == Y ? (std::signbit(X) ? Y : X) : (X > Y || std::isnan(Y) ? X : Y))

// The sum of the squares is exact unless the smaller one does not matter.
TEST_P(DISABLED_Exhaustive, Hypotenuses) {
  expect(ownFunction("hypot", 2), anyOne(), [&](unsigned High, unsigned Low) {
    double X = Value[High], Y = Value[Low];
    return std::isinf(X) || std::isinf(Y) ? INFINITY : sqrt(X * X + Y * Y);
  });
}

TEST_P(DISABLED_Exhaustive, Comparisons) {
  expect({"T T T", "%l = fcmp olt T %a, %b %e = fcmp oeq T %a, %b "
                   "%s = select i1 %e, T 1.0, T 0.0 "
                   "%r = select i1 %l, T 2.0, T %s"},
         x86(), [&](unsigned High, unsigned Low) {
           return 2 * (Value[High] < Value[Low]) + (Value[High] == Value[Low]);
         });
}

TEST_P(DISABLED_Exhaustive, Floats) {
  expect({"T float", "%r = fptrunc float %a to T"}, x86(),
         [](unsigned High, unsigned Low) {
           return bit_cast<float>(High << 16 | Low);
         });
}

TEST_P(DISABLED_Exhaustive, Integers) {
  expect({"T i32", "%r = sitofp i32 %a to T"}, x86(),
         [](unsigned High, unsigned Low) { return int32_t(High << 16 | Low); });
}

INSTANTIATE_TEST_SUITE_P(Formats, DISABLED_Exhaustive, testing::Bool(),
                         [](const auto &Info) {
                           return Info.param ? "Half" : "BFloat";
                         });

} // namespace
} // namespace f16::test
