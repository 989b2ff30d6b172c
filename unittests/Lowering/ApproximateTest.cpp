//===- ApproximateTest.cpp - The GPUs' formulas under afn -----------------===//
//
// The instructions are close to exact in the model, so this checks what is made
// of them: the factors, the signs and the special values.
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "Support/Rounding.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <numeric>

using namespace llvm;

namespace f16::test {
namespace {

const Machine GPUs[] = {{"nvptx64-nvidia-cuda", "sm_50"},
                        {"amdgcn-amd-amdhsa", "kaveri"}};

class Approximate : public testing::TestWithParam<bool> {
protected:
  const fltSemantics &Format =
      GetParam() ? APFloat::IEEEhalf() : APFloat::BFloat();

  /// Expects \p Call within a unit of \p Right, for every %a and with each of
  /// \p Seconds as %b.
  void expectNear(StringRef Call, function_ref<double(double, double)> Right,
                  ArrayRef<float> Seconds = {0});

  void expectNear(StringRef Name, double (*Right)(double)) {
    expectNear((Name + "([T] %a)").str(),
               [&](double X, double) { return Right(X); });
  }
};

void Approximate::expectNear(StringRef Call,
                             function_ref<double(double, double)> Right,
                             ArrayRef<float> Seconds) {
  const std::vector<float> Value = allValues(Format);
  const Rounder Round(Format);
  std::vector<uint16_t> A(Value.size()), B(A.size()), Got(A.size());
  std::iota(A.begin(), A.end(), 0);
  for (const Machine &GPU : GPUs) {
    Kernel K(GPU, GetParam() ? "half" : "bfloat",
             {"T T T", ("%r = call afn [T] @llvm." + Call).str()}, {});
    for (float Y : Seconds) {
      fill(B,
           find_if(Value, [&](float V) { return same(V, Y); }) - Value.begin());
      K.run(K.errors().back(), A.size(), Got.data(), A.data(), B.data());
      for (auto [X, Bits] : zip(Value, Got)) {
        double Want = Round(Right(X, Y)), Result = Value[Bits];
        ASSERT_TRUE(same(Result, Want) ||
                    (std::isfinite(Want) &&
                     std::signbit(Result) == std::signbit(Want) &&
                     fabs(Result - Want) <= Round.unit(Want)))
            << Call.str() << " of " << X << " and " << Y << " is " << Result
            << " on " << GPU.CPU << ", not " << Want;
      }
    }
  }
}

TEST_P(Approximate, OneArgument) {
  expectNear("exp", ::exp);
  expectNear("exp10", ::exp10);
  expectNear("log", ::log);
  expectNear("log10", ::log10);
  expectNear("tan", ::tan);
  expectNear("tanh", ::tanh);
}

TEST_P(Approximate, Pow) {
  expectNear("pow([T] %a, [T] %b)",
             [](double X, double Y) { return ::pow(X, Y); },
             {0, -0.0f, 0.5, -0.75, 1, -1, 2, 3, -3, 2.5, 255, 4096, INFINITY,
              -INFINITY, NAN});
}

INSTANTIATE_TEST_SUITE_P(HalfOrBFloat, Approximate, testing::Bool());

} // namespace
} // namespace f16::test
