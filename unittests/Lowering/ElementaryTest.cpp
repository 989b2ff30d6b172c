//===- ElementaryTest.cpp - The elementary functions, executed ------------===//

#include "clang-f16/Numerics/Elementary.h"
#include "Support/Jit.h"
#include "Support/Reference.h"
#include "Support/Rounding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"
#include <cmath>
#include <random>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

using namespace llvm;

namespace f16 {
namespace {

/// One way in which a target may evaluate the code.
struct Variant {
  const char *Name;
  unsigned Lanes;
  bool HasFMA = false;
  bool Contracts = false;
  bool Flushes = false;
  const char *Features = nullptr;
};

const Variant Variants[] = {
    {"scalar", 1},
    {"vector with FMA", 8, true},
    {"GPU with FMA", 2, true},
    {"contracted", 4, false, true},
#ifdef __x86_64__
    {"flushing", 4, false, false, true},
    {"x87", 1, false, false, false, "-sse,-sse2"},
#endif
};

/// Defines `void f(float *Out, const float *X, const float *Y)` for one vector.
Function *define(Module &M, Intrinsic::ID ID, const fltSemantics &Format,
                 const Variant &V) {
  IRBuilder<> B(M.getContext());
  Type *T = B.getFloatTy();
  if (V.Lanes > 1)
    T = FixedVectorType::get(T, V.Lanes);
  Type *Pointer = B.getPtrTy();
  Function *F = Function::Create(
      FunctionType::get(B.getVoidTy(), {Pointer, Pointer, Pointer}, false),
      Function::ExternalLinkage, "f", M);
  if (V.Features)
    F->addFnAttr("target-features", V.Features);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  SmallVector<Value *> Args = {B.CreateAlignedLoad(T, F->getArg(1), Align(4))};
  if (ID == Intrinsic::pow || ID == Intrinsic::atan2 || ID == own::atan2pi)
    Args.push_back(B.CreateAlignedLoad(T, F->getArg(2), Align(4)));
  ElementaryTarget Target{V.HasFMA, /*RoundsSums=*/!V.Features,
                          /*HasShortNaNs=*/V.Lanes == 8,
                          /*KeepsSubnormals=*/V.Lanes == 8};
  B.setFastMathFlags(FastMathFlags::getFast());
  B.CreateAlignedStore(emitElementary(B, ID, Format, Args, Target),
                       F->getArg(0), Align(4));
  B.CreateRetVoid();
  for (Instruction &I : instructions(F))
    if (V.Contracts && isa<FPMathOperator>(I))
      I.setHasAllowContract(true);
  return F;
}

std::vector<float> run(Intrinsic::ID ID, const fltSemantics &Format,
                       const Variant &V, ArrayRef<float> X, ArrayRef<float> Y) {
  LLVMContext Context;
  Module M("test", Context);
  define(M, ID, Format, V);
  test::Jit Jit(M, /*Optimize=*/V.Lanes > 1);
  auto *F = Jit.function<void(float *, const float *, const float *)>("f");
  std::vector<float> Out(X.size());
#ifdef __x86_64__
  constexpr unsigned FlushInputsAndResults = 0x8040;
  unsigned Mode = _mm_getcsr();
  _mm_setcsr(V.Flushes ? Mode | FlushInputsAndResults : Mode);
#endif
  for (size_t I = 0; I + V.Lanes <= Out.size(); I += V.Lanes)
    F(Out.data() + I, X.data() + I, Y.data() + I);
#ifdef __x86_64__
  _mm_setcsr(Mode);
#endif
  return Out;
}

using test::Rounder;
using test::same;

class Elementary : public testing::TestWithParam<bool> {
protected:
  Elementary() { All = test::allValues(Format); }

  void expectCorrectlyRounded(ArrayRef<Intrinsic::ID> Functions) {
    for (Intrinsic::ID ID : Functions)
      expectOneCorrectlyRounded(ID);
  }

  void expectOneCorrectlyRounded(Intrinsic::ID ID) {
    std::vector<double> Want;
    Want.reserve(All.size());
    for (float X : All)
      Want.push_back(Round(test::reference(ID, X)));
    for (const Variant &V : Variants) {
      std::vector<float> Got = run(ID, Format, V, All, All);
      for (size_t I = 0; I < All.size(); ++I)
        if (!same(Round(Got[I]), Want[I]))
          FAIL() << functionName(ID).str() << ", " << V.Name << ": " << All[I]
                 << " gives " << Got[I] << ", not " << Want[I];
    }
  }

  /// Every value against each that needs care, both ways round; random pairs.
  void makePairs(std::vector<float> &X, std::vector<float> &Y) const {
    for (float Special : {0.0f, -0.0f, 1.0f, -1.0f, 2.0f, -3.0f, 0.5f, All[1],
                          float(Round.Largest), INFINITY, -INFINITY, NAN}) {
      append_range(X, All);
      X.resize(X.size() + All.size(), Special);
      Y.resize(Y.size() + All.size(), Special);
      append_range(Y, All);
    }
    std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
    for (int I = 0; I < 1 << 18; ++I) {
      X.push_back(All[Random() & 0xffff]);
      Y.push_back(All[Random() & 0xffff]);
    }
  }

  /// A misrounding is allowed only within the documented 0.0003 of a unit of a
  /// midpoint, and never on one.
  void expectNearlyRounded(Intrinsic::ID ID,
                           double (*Reference)(double, double)) {
    std::vector<float> X, Y;
    makePairs(X, Y);
    std::vector<float> Got = run(ID, Format, Variants[0], X, Y);
    for (const Variant &V : drop_begin(Variants))
      EXPECT_EQ(memcmp(run(ID, Format, V, X, Y).data(), Got.data(),
                       Got.size() * sizeof(float)),
                0)
          << V.Name;
    for (size_t I = 0; I < X.size(); ++I) {
      double Exact = Reference(X[I], Y[I]), Result = Round(Got[I]);
      if (same(Result, Round(Exact)))
        continue;
      double Error = fabs(Result - Exact) / Round.unit(Exact);
      // A double cannot tell atan2 from a tiny quotient, which may be a tie.
      bool IsJustBelowTie =
          ID == Intrinsic::atan2 && Error == 0.5 && fabs(Result) < fabs(Exact);
      ASSERT_TRUE(IsJustBelowTie || (Error > 0.5 && Error < 0.5003))
          << X[I] << ", " << Y[I] << " give " << Result << ", not " << Exact;
    }
  }

  const fltSemantics &Format =
      GetParam() ? APFloat::BFloat() : APFloat::IEEEhalf();
  Rounder Round{Format};
  std::vector<float> All;
};

INSTANTIATE_TEST_SUITE_P(, Elementary, testing::Bool(), [](const auto &Info) {
  return Info.param ? "BFloat" : "Half";
});

TEST_P(Elementary, Exponentials) {
  expectCorrectlyRounded({Intrinsic::exp, Intrinsic::exp2, Intrinsic::exp10,
                          own::expm1, own::exp2m1, own::exp10m1});
}

TEST_P(Elementary, Logarithms) {
  expectCorrectlyRounded({Intrinsic::log, Intrinsic::log2, Intrinsic::log10,
                          own::log1p, own::log2p1, own::log10p1});
}

TEST_P(Elementary, Trigonometric) {
  expectCorrectlyRounded({Intrinsic::sin, Intrinsic::cos, Intrinsic::tan,
                          own::sinpi, own::cospi, own::tanpi});
}

TEST_P(Elementary, InverseTrigonometric) {
  expectCorrectlyRounded({Intrinsic::asin, Intrinsic::acos, Intrinsic::atan,
                          own::asinpi, own::acospi, own::atanpi});
}

TEST_P(Elementary, Hyperbolic) {
  expectCorrectlyRounded({Intrinsic::sinh, Intrinsic::cosh, Intrinsic::tanh,
                          own::asinh, own::acosh, own::atanh});
}

TEST_P(Elementary, Special) {
  expectCorrectlyRounded(
      {own::erf, own::erfc, own::tgamma, own::lgamma, own::cbrt});
}

TEST_P(Elementary, Pow) { expectNearlyRounded(Intrinsic::pow, ::pow); }

TEST_P(Elementary, Atan2) { expectNearlyRounded(Intrinsic::atan2, ::atan2); }

TEST_P(Elementary, Atan2Pi) {
  expectNearlyRounded(own::atan2pi,
                      [](double Y, double X) { return atan2(Y, X) / M_PI; });
}

TEST_P(Elementary, IsPlainStraightLineCode) {
  unsigned Count = 0;
  for (Intrinsic::ID ID = 1; ID < own::End; ++ID) {
    if (!isElementary(ID) || ID == own::hypot || ID == own::rsqrt)
      continue;
    ++Count;
    LLVMContext Context;
    Module M("test", Context);
    Function *F = define(M, ID, Format, Variants[0]);
    EXPECT_EQ(F->size(), 1u);
    for (Instruction &I : instructions(F)) {
      EXPECT_FALSE(isa<CallBase>(I) || I.getType()->isDoubleTy());
      EXPECT_FALSE(isa<FPMathOperator>(I) && I.getFastMathFlags().any());
    }
  }
  EXPECT_EQ(Count, 38u);
}

} // namespace
} // namespace f16
