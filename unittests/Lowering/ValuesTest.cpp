//===- ValuesTest.cpp - The lowered operations, executed ------------------===//
//
// Every input of an operation with one argument, and for the rest a seeded
// sample that is rich in edges and ties, against APFloat.
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "Support/Reference.h"
#include "Support/Rounding.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <cfenv>
#include <random>

using namespace llvm;

namespace f16::test {
namespace {

constexpr RoundingMode Even = RoundingMode::NearestTiesToEven;

/// Values of one width, as they lie in memory.
struct Column {
  explicit Column(unsigned Width)
      : Width(Width), Size(PowerOf2Ceil(Width / 8)) {}
  size_t size() const { return Bytes.size() / Size; }
  void add(const APInt &Bits) {
    const auto *Raw = reinterpret_cast<const uint8_t *>(Bits.getRawData());
    Bytes.insert(Bytes.end(), Raw, Raw + Size);
  }
  void add(uint16_t Bits) { add(APInt(16, Bits)); }
  APInt operator[](size_t Index) const {
    APInt Bits(Width, 0);
    LoadIntFromMemory(Bits, &Bytes[Index * Size], Width / 8);
    return Bits;
  }

  unsigned Width, Size;
  std::vector<uint8_t> Bytes;
};
using Columns = std::vector<Column>;

/// A result's bits, and how closely they must be met.
struct Want {
  Want(const APFloat &X)
      : Bits(X.bitcastToAPInt()),
        AnyNaN(X.isNaN() ? &X.getSemantics() : nullptr) {}
  Want(APInt Bits) : Bits(std::move(Bits)) {}
  Want(std::nullopt_t) : Defined(false) {}

  bool accepts(const APInt &Got) const {
    return !Defined || (AnyNaN ? APFloat(*AnyNaN, Got).isNaN() : Got == Bits);
  }
  APInt Bits;
  const fltSemantics *AnyNaN = nullptr;
  bool Defined = true;
};

APFloat convert(APFloat X, const fltSemantics &To, RoundingMode Mode = Even) {
  bool Loses = false;
  X.convert(To, Mode, &Loses);
  return X;
}

class Values : public testing::TestWithParam<bool> {
protected:
  const fltSemantics &Format =
      GetParam() ? APFloat::IEEEhalf() : APFloat::BFloat();
  const uint16_t Infinity =
      APFloat::getInf(Format).bitcastToAPInt().getZExtValue();
  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)

  APFloat real(const APInt &Bits) const { return {Format, Bits}; }
  APFloat real(uint16_t Bits) const { return real(APInt(16, Bits)); }

  using Reference = function_ref<Want(ArrayRef<APInt>)>;
  void expect(const Formula &F, const Columns &In, Reference Right,
              ArrayRef<Machine> On = machines());
  /// For arguments that are all of the format.
  template <typename Function>
  void expectReal(const Formula &F, const Columns &In, Function Right) {
    expect(F, In, [&](ArrayRef<APInt> X) -> Want {
      return Right(real(X.front()), real(X[X.size() / 2]), real(X.back()));
    });
  }

  static Columns everything();
  Columns sample(unsigned Arguments);
  /// The neighbours, in \p Wide, of each tie and each value of the format.
  Columns nearTies(const fltSemantics &Wide);
};

void Values::expect(const Formula &F, const Columns &In, Reference Right,
                    ArrayRef<Machine> On) {
  constexpr unsigned VectorLanes = 4;
  const size_t Count = alignDown(In[0].size(), VectorLanes);
  auto Arguments = [&](size_t Index) {
    return map_to_vector<3>(In, [&](const Column &C) { return C[Index]; });
  };
  std::vector<Want> Wanted;
  Wanted.reserve(Count);
  for (size_t I : seq(Count))
    Wanted.push_back(Right(Arguments(I)));
  unsigned Width = find_if(Wanted, [](const Want &W) {
                     return W.Defined;
                   })->Bits.getBitWidth();

  std::vector<uint8_t> Accepted;
  for (const Machine &M : On)
    for (unsigned Lanes : {1U, VectorLanes}) {
      // A vector packs x87's ten bytes, where an array pads them.
      if (Lanes > 1 && StringRef(F.Types).contains("x86_fp80"))
        continue;
      Kernel K(M, GetParam() ? "half" : "bfloat", F, {Lanes});
      for (int Error : K.errors()) {
        Column Got(Width);
        Got.Bytes.resize(Count * Got.Size);
        K.run(Error, Count, Got.Bytes.data(), In.front().Bytes.data(),
              In[In.size() / 2].Bytes.data(), In.back().Bytes.data());
        if (Got.Bytes == Accepted)
          continue;
        for (size_t I : seq(Count))
          if (!Wanted[I].accepts(Got[I])) {
            auto Hex = [](const APInt &X) { return toString(X, 16, false); };
            FAIL() << formatv("{0} on {1}, flushing {2}, {3} lanes, error {4}: "
                              "{5} gives {6}, not {7}",
                              F.Text, M.CPU, M.FlushesFloat, Lanes, Error,
                              join(map_to_vector(Arguments(I), Hex), " "),
                              Hex(Got[I]), Hex(Wanted[I].Bits))
                          .str();
          }
        Accepted = std::move(Got.Bytes);
      }
    }
}

Columns Values::everything() {
  Column All(16);
  for (unsigned Bits : seq(0x10000))
    All.add(Bits);
  return {All};
}

Columns Values::sample(unsigned Arguments) {
  const int Normal = 0x8000 - Infinity, One = 0x4000 - Normal;
  SmallVector<uint16_t> Edges;
  for (int Centre : {0, Normal, One, One + Normal / 2, int(Infinity)})
    for (int Step : {-1, 0, 1})
      append_values(Edges, Centre + Step, (Centre + Step) ^ 0x8000);
  auto Draw = [&](uint16_t Near) -> uint16_t {
    uint16_t Bits = Random();
    switch (Random() % 6) {
    case 0:
      return Edges[Bits % Edges.size()];
    case 1: // Subnormal.
      return Bits & ~Infinity;
    case 2: // Few significant bits, which make exact ties.
      return Bits & -(Normal / 4);
    case 3: // Close enough to cancel.
      return (Near + Bits % (4 * Normal)) ^ (Bits & 0x8000);
    default:
      return Bits;
    }
  };

  Columns In(Arguments, Column(16));
  for (uint16_t X : Edges)
    for (uint16_t Y : Edges)
      for (auto [Index, C] : enumerate(In))
        C.add(Index == 0 ? X : Index == 1 ? Y : Draw(X));
  while (In[0].size() < 1 << 17) {
    uint16_t Last = One;
    for (Column &C : In)
      C.add(Last = Draw(Last));
  }
  return In;
}

Columns Values::nearTies(const fltSemantics &Wide) {
  Column In(APFloat::getSizeInBits(Wide));
  auto AddAround = [&](const APFloat &X) {
    In.add(X.bitcastToAPInt());
    for (bool Down : {false, true}) {
      APFloat Next = X;
      Next.next(Down);
      In.add(Next.bitcastToAPInt());
    }
  };
  for (const APFloat &Edge :
       {APFloat::getSNaN(Wide), APFloat::getQNaN(Wide, true),
        APFloat::getLargest(Wide), APFloat::getZero(Wide, true)})
    AddAround(Edge);
  for (uint16_t Bits = 0; Bits < Infinity; ++Bits) {
    APFloat X = convert(real(Bits), Wide);
    APFloat Gap = Bits + 1 == Infinity ? X - convert(real(Bits - 1), Wide)
                                       : convert(real(Bits + 1), Wide) - X;
    APFloat Tie = X + scalbn(Gap, -1, Even);
    AddAround(Random() % 2 ? Tie : -Tie);
    AddAround(Random() % 2 ? X : -X);
  }
  return {In};
}

Formula unary(StringRef Name) {
  return {"T T", ("%r = call [T] @llvm." + Name + "([T] %a)").str()};
}
Formula unary(Intrinsic::ID Function) {
  const StringRef Name = functionName(Function);
  return isOwnFunction(Function) ? ownFunction(Name, 1) : unary(Name);
}
Formula binary(StringRef Name) {
  return {"T T T", ("%r = call [T] @llvm." + Name + "([T] %a, [T] %b)").str()};
}
Formula cast(StringRef Name, StringRef From, StringRef To) {
  return {(To + " " + From).str(),
          formatv("%r = {0} [{1}] %a to [{2}]", Name, From, To)};
}
using Real = const APFloat &;

TEST_P(Values, TheFastReferenceIsAPFloat) {
  Rounder Round(Format);
  Column In = nearTies(APFloat::IEEEdouble())[0];
  for (size_t I : seq(In.size())) {
    APFloat X(APFloat::IEEEdouble(), In[I]);
    ASSERT_PRED2(same, Round(X.convertToDouble()),
                 convert(X, Format).convertToDouble());
  }
}

TEST_P(Values, SignOperationsKeepEveryOtherBit) {
  expect({"T T", "%r = fneg [T] %a"}, everything(),
         [](ArrayRef<APInt> X) { return X[0] ^ 0x8000; });
  expect(unary("fabs"), everything(),
         [](ArrayRef<APInt> X) { return X[0] & 0x7fff; });
  expect(binary("copysign"), sample(2),
         [](ArrayRef<APInt> X) { return (X[0] & 0x7fff) | (X[1] & 0x8000); });
  expect({"T T", "%w = fpext [T] %a to [float] %m = fneg [float] %w "
                 "%r = fptrunc [float] %m to [T]"},
         everything(), [](ArrayRef<APInt> X) { return X[0] ^ 0x8000; });
}

TEST_P(Values, Arithmetic) {
  Columns In = sample(2);
  auto Of = [](StringRef Name) {
    return Formula{"T T T", ("%r = " + Name + " [T] %a, %b").str()};
  };
  expectReal(Of("fadd"), In, [](Real X, Real Y, Real) { return X + Y; });
  expectReal(Of("fsub"), In, [](Real X, Real Y, Real) { return X - Y; });
  expectReal(Of("fmul"), In, [](Real X, Real Y, Real) { return X * Y; });
  expectReal(Of("fdiv"), In, [](Real X, Real Y, Real) { return X / Y; });
  expectReal(Of("frem"), In, [&](Real X, Real Y, Real) {
    return convert(APFloat(fmod(X.convertToDouble(), Y.convertToDouble())),
                   Format);
  });
}

TEST_P(Values, SquareRoot) {
  expectReal(unary("sqrt"), everything(), [&](Real X, Real, Real) {
    return convert(APFloat(sqrt(X.convertToDouble())), Format);
  });
}

// Their divisions and roots differ between machines.
TEST_P(Values, ElementaryQuotients) {
  for (Intrinsic::ID Function : std::initializer_list<Intrinsic::ID>{
           Intrinsic::tanh, Intrinsic::tan, Intrinsic::atan, Intrinsic::sinh,
           Intrinsic::cosh, own::tanpi, own::atanpi, own::asinh, own::atanh,
           own::erfc, own::tgamma, own::lgamma, own::rsqrt})
    expectReal(unary(Function), everything(), [&](Real X, Real, Real) {
      return convert(APFloat(reference(Function, X.convertToDouble())), Format);
    });
}

TEST_P(Values, Hypotenuse) {
  expectReal(ownFunction("hypot", 2), sample(2), [&](Real X, Real Y, Real) {
    return convert(
        APFloat(hypot(convert(X, APFloat::IEEEdouble()).convertToDouble(),
                      convert(Y, APFloat::IEEEdouble()).convertToDouble())),
        Format);
  });
}

TEST_P(Values, FusedMultiplyAdd) {
  expectReal({"T T T T", "%r = call [T] @llvm.fma([T] %a, [T] %b, [T] %c)"},
             sample(3), [](APFloat X, Real Y, Real Z) {
               X.fusedMultiplyAdd(Y, Z, Even);
               return X;
             });
}

TEST_P(Values, RoundingToIntegral) {
  for (auto [Name, Mode] : {std::pair("floor", RoundingMode::TowardNegative),
                            {"ceil", RoundingMode::TowardPositive},
                            {"trunc", RoundingMode::TowardZero},
                            {"round", RoundingMode::NearestTiesToAway},
                            {"roundeven", Even},
                            {"rint", Even}})
    expectReal(unary(Name), everything(), [Mode = Mode](APFloat X, Real, Real) {
      X.roundToIntegral(Mode);
      return X;
    });
}

TEST_P(Values, MinimumAndMaximum) {
  Columns In = sample(2);
  using Pick = APFloat (*)(Real, Real);
  for (auto [Name, Right] : {std::pair<StringRef, Pick>("minimum", minimum),
                             {"maximum", maximum},
                             {"minimumnum", minimumnum},
                             {"maximumnum", maximumnum},
                             {"minnum", minnum},
                             {"maxnum", maxnum}}) {
    bool Loose = Name.size() == 6;
    expectReal(binary(Name), In,
               [&, Right = Right](Real X, Real Y, Real) -> Want {
                 if (Loose && (X.isSignaling() || Y.isSignaling() ||
                               (X.isZero() && Y.isZero())))
                   return std::nullopt;
                 return Right(X, Y);
               });
  }
}

/// Every predicate of %a and \p Right at once, a bit each.
Formula comparisons(StringRef Right) {
  std::string Text = "%r0 = bitcast [i16] zeroinitializer to [i16]\n";
  for (unsigned P = 1; P < CmpInst::FCMP_TRUE; ++P)
    Text += formatv("%c{0} = fcmp {1} [T] %a, {2}\n"
                    "%z{0} = zext [i1] %c{0} to [i16]\n"
                    "%d{0} = add [i16] %r{3}, %r{3}\n"
                    "%r{0} = or [i16] %d{0}, %z{0}\n",
                    P, CmpInst::getPredicateName(CmpInst::Predicate(P)), Right,
                    P - 1);
  return {"i16 T T", Text + "%r = freeze [i16] %r14"};
}

APInt compareEveryWay(Real X, Real Y) {
  unsigned Results = 0;
  for (unsigned P = 1; P < CmpInst::FCMP_TRUE; ++P)
    Results = 2 * Results + FCmpInst::compare(X, Y, CmpInst::Predicate(P));
  return {16, Results};
}

TEST_P(Values, Comparisons) {
  expectReal(comparisons("%b"), sample(2),
             [](Real X, Real Y, Real) { return compareEveryWay(X, Y); });
  for (StringRef Constant : {"0.0", "-0.0", "1.5", "-1.5"}) {
    APFloat Y(Format, Constant);
    expectReal(comparisons(("(" + Constant + ")").str()), everything(),
               [&](Real X, Real, Real) { return compareEveryWay(X, Y); });
  }
}

TEST_P(Values, Widening) {
  for (auto [Name, Wide] : {std::pair("float", &APFloat::IEEEsingle()),
                            {"double", &APFloat::IEEEdouble()},
                            {"x86_fp80", &APFloat::x87DoubleExtended()},
                            {"fp128", &APFloat::IEEEquad()}})
    expectReal(cast("fpext", "T", Name), everything(),
               [Wide = Wide](Real X, Real, Real) { return convert(X, *Wide); });
}

TEST_P(Values, Narrowing) {
  for (auto [Name, Wide] : {std::pair("float", &APFloat::IEEEsingle()),
                            {"double", &APFloat::IEEEdouble()},
                            {"x86_fp80", &APFloat::x87DoubleExtended()},
                            {"fp128", &APFloat::IEEEquad()}})
    expect(cast("fptrunc", Name, "T"), nearTies(*Wide),
           [&, Wide = Wide](ArrayRef<APInt> X) {
             return convert(APFloat(*Wide, X[0]), Format);
           });
}

TEST_P(Values, FromTheOtherFormat) {
  StringRef Other = GetParam() ? "bfloat" : "half";
  const fltSemantics &From =
      GetParam() ? APFloat::BFloat() : APFloat::IEEEhalf();
  expect(
      {("T " + Other).str(),
       formatv("%w = fpext [{0}] %a to [float] %r = fptrunc [float] %w to [T]",
               Other)},
      everything(),
      [&](ArrayRef<APInt> X) { return convert(APFloat(From, X[0]), Format); });
}

TEST_P(Values, FromIntegers) {
  const unsigned Precision = APFloat::semanticsPrecision(Format);
  for (unsigned Width : {16, 32, 64, 128}) {
    Column In(Width);
    for (unsigned Shift : seq(Width - Precision))
      for (int Round = 0; Round < 24; ++Round) {
        APInt Tie = APInt(Width, Random() % (2U << Precision) | 1) << Shift;
        for (const APInt &N : {Tie - 1, Tie, Tie + 1, -Tie, ~Tie, 1 - Tie})
          In.add(N);
      }
    for (bool Signed : {false, true})
      expect(cast(Signed ? "sitofp" : "uitofp", "i" + utostr(Width), "T"),
             Width == 16 ? everything() : Columns{In}, [&](ArrayRef<APInt> N) {
               APFloat X(Format);
               X.convertFromAPInt(N[0], Signed, Even);
               return X;
             });
  }
}

TEST_P(Values, ToIntegers) {
  for (unsigned Width : {8, 32, 64, 128})
    for (bool Signed : {false, true})
      expectReal(cast(Signed ? "fptosi" : "fptoui", "T", "i" + utostr(Width)),
                 everything(), [&](Real X, Real, Real) -> Want {
                   APSInt N(Width, !Signed);
                   bool Exact = false;
                   if (X.convertToInteger(N, RoundingMode::TowardZero,
                                          &Exact) == APFloat::opInvalidOp)
                     return std::nullopt;
                   return N;
                 });
}

TEST_P(Values, ScalingByPowersOfTwo) {
  Columns In = {everything()[0], Column(32)};
  while (In[1].size() < In[0].size()) {
    int Range = Random() % 8 ? 2 * APFloat::semanticsMaxExponent(Format) + 12
                             : INT32_MAX / 2;
    In[1].add(APInt(32, uint32_t(Random() % (2 * Range) - Range)));
  }
  expect({"T T i32", "%r = call [T] @llvm.ldexp([T] %a, [i32] %b)"}, In,
         [&](ArrayRef<APInt> X) {
           return scalbn(real(X[0]), X[1].getSExtValue(), Even);
         });

  std::string Split = "%p = call {[T], [i32]} @llvm.frexp([T] %a) "
                      "%r = extractvalue {[T], [i32]} %p, ";
  int Exponent = 0;
  expectReal({"T T", Split + "0"}, everything(),
             [&](Real X, Real, Real) { return frexp(X, Exponent, Even); });
  expectReal({"i32 T", Split + "1"}, everything(),
             [&](Real X, Real, Real) -> Want {
               if (!frexp(X, Exponent, Even).isFinite())
                 return std::nullopt;
               return APInt(32, uint32_t(Exponent));
             });
}

TEST_P(Values, Classification) {
  for (FPClassTest Classes :
       {fcNan, fcSNan, fcInf, fcFinite, fcNormal, fcSubnormal, fcZero,
        fcNegative, fcPosZero | fcNegInf | fcQNan})
    expectReal({"i8 T", formatv("%is = call [i1] @llvm.is.fpclass([T] %a, i32 "
                                "{0}) %r = zext [i1] %is to [i8]",
                                unsigned(Classes))},
               everything(), [&](Real X, Real, Real) {
                 return APInt(8, (X.classify() & Classes) != 0);
               });
}

const char *const Dynamic =
    R"(, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp)";

TEST_P(Values, StrictOperationsFollowTheRoundingMode) {
  const Machine Host[] = {machines().front()};
  Columns Doubles = nearTies(APFloat::IEEEdouble()), Triples = sample(3);
  for (auto [Setting, Mode] :
       {std::pair(FE_UPWARD, RoundingMode::TowardPositive),
        {FE_DOWNWARD, RoundingMode::TowardNegative},
        {FE_TOWARDZERO, RoundingMode::TowardZero},
        {FE_TONEAREST, Even}}) {
    std::string Call = "%r = call [T] @llvm.experimental.constrained.";
    fesetround(Setting);
    expect(
        {"T double", Call + "fptrunc([double] %a" + Dynamic}, Doubles,
        [&, Mode = Mode](ArrayRef<APInt> X) {
          return convert(APFloat(APFloat::IEEEdouble(), X[0]), Format, Mode);
        },
        Host);
    expect(
        {"T T T T", Call + "fadd([T] %a, [T] %b" + Dynamic}, Triples,
        [&, Mode = Mode](ArrayRef<APInt> X) {
          APFloat Sum = real(X[0]);
          Sum.add(real(X[1]), Mode);
          return Sum;
        },
        Host);
    expect(
        {"T T T T", Call + "fma([T] %a, [T] %b, [T] %c" + Dynamic}, Triples,
        [&, Mode = Mode](ArrayRef<APInt> X) {
          APFloat Sum = real(X[0]);
          Sum.fusedMultiplyAdd(real(X[1]), real(X[2]), Mode);
          return Sum;
        },
        Host);
  }
}

TEST_P(Values, StrictNarrowingRaisesExceptions) {
  Kernel K(machines().front(), GetParam() ? "half" : "bfloat",
           {"T double", std::string("%r = call T @llvm.experimental.constrained"
                                    ".fptrunc(double %a") +
                            Dynamic},
           {});
  for (auto [X, Raised] :
       {std::pair<double, int>(1.5, 0),
        {INFINITY, 0},
        {NAN, 0},
        {real(1).convertToDouble(), 0},
        {0.1, FE_INEXACT},
        {1e60, FE_OVERFLOW | FE_INEXACT},
        {1e-60, FE_UNDERFLOW | FE_INEXACT},
        {std::numeric_limits<double>::signaling_NaN(), FE_INVALID}}) {
    uint16_t Result = 0;
    feclearexcept(FE_ALL_EXCEPT);
    K.run(0, 1, &Result, &X);
    EXPECT_EQ(fetestexcept(FE_ALL_EXCEPT), Raised) << X;
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, Values, testing::Bool(),
                         [](const auto &Info) {
                           return Info.param ? "Half" : "BFloat";
                         });

} // namespace
} // namespace f16::test
