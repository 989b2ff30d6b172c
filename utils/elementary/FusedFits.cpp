//===- FusedFits.cpp - Prints lib/Numerics/Elementary/FusedFits.inc -------===//
//
// With a fused multiply-add, every target rounds a kernel's steps alike. Then a
// short polynomial needs no list of hard cases, if its coefficients are such
// that each error happens to fall on the harmless side. This starts from a
// least-squares fit and walks at random until no input is misrounded.
//
// The formulas are those of Fused.cpp, whose IR the unit tests run.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>
#include <numeric>
#include <random>

using namespace llvm;

namespace {

using Vector = std::vector<long double>;
using Floats = std::vector<float>;

constexpr float JustUnderOne = 1 - 0x1p-24f;

/// First + x * (C[0] + x * (C[1] + ...)).
float horner(float X, ArrayRef<float> C, float First = 1) {
  float Sum = C.back();
  for (float Coefficient : reverse(C.drop_back()))
    Sum = std::fma(Sum, X, Coefficient);
  return std::fma(Sum, X, First);
}

/// One input. Its result is right from Low to High, and the linear equation
/// Terms . coefficients = Side says that its relative error is zero.
struct Sample {
  float Argument, Low, High;
  Vector Terms;
  long double Side;
};

struct Problem {
  const char *Name;
  const fltSemantics &Format;
  /// Of the numerator and of the denominator. exp has no denominator.
  unsigned Above, Below;
  /// The range to which the kernel clamps its input.
  float Least, Most;

  float evaluate(float X, ArrayRef<float> C) const {
    if (!Below)
      return horner(X, C, JustUnderOne);
    return X * horner(X * X, C.take_front(Above)) /
           horner(X * X, C.drop_front(Above));
  }
  Sample sample(float X) const;
};

Sample Problem::sample(float X) const {
  long double Exact = Below ? tanhl(X) : expl(X);
  APFloat Nearest(static_cast<double>(Exact));
  bool Loses = false;
  Nearest.convert(Format, APFloat::rmNearestTiesToEven, &Loses);
  const float K =
      Below ? 0 : std::fma(X, numbers::log2ef, 0x1.8p23f) - 0x1.8p23f;
  // A tie goes to the even neighbour.
  auto Bound = [&](bool Down) {
    APFloat Next = Nearest;
    Next.next(Down);
    double Tie = (Nearest.convertToDouble() + Next.convertToDouble()) / 2;
    auto Scaled = float(std::ldexp(Tie, -int(K)));
    return Nearest.bitcastToAPInt()[0]
               ? std::nextafter(Scaled, Down ? INFINITY : 0)
               : Scaled;
  };
  Sample S{std::fma(K, -numbers::ln2f, X), Bound(true), Bound(false), {}, 0};
  Exact = ldexpl(Exact, -int(K));
  const long double R = S.Argument, Z = Below ? R * R : R,
                    Factor = Below ? R : 1;
  // About the size of the denominator, which the equation is multiplied by.
  const long double Weight =
      1 / (Exact * (Below ? 1 + Z * (0.45L + Z * 0.025L) : 1));
  for (unsigned Power : seq_inclusive(1U, Above))
    S.Terms.push_back(Weight * Factor * powl(Z, Power));
  for (unsigned Power : seq_inclusive(1U, Below))
    S.Terms.push_back(-Weight * Exact * powl(Z, Power));
  S.Side = Weight * (Exact - (Below ? R : JustUnderOne));
  return S;
}

/// Directions in which the coefficients may move, each of which changes the
/// errors by a vector of length 1, at right angles to the others. \p Fit gets
/// the coefficients with the least errors.
std::vector<Vector> orthonormalise(ArrayRef<Sample> Samples, Vector &Fit) {
  auto Dot = [](const Vector &A, const Vector &B) {
    return std::inner_product(A.begin(), A.end(), B.begin(), 0.0L);
  };
  auto Sum = [&](const Vector &Direction, auto Other) {
    long double Total = 0;
    for (const Sample &S : Samples)
      Total += Dot(S.Terms, Direction) * Other(S);
    return Total;
  };
  auto Add = [](Vector &To, const Vector &Direction, long double Times) {
    for (auto [Entry, Step] : zip(To, Direction))
      Entry += Times * Step;
  };
  std::vector<Vector> Directions;
  for (size_t Index : seq(Fit.size())) {
    Vector Raw(Fit.size()), Unit(Fit.size());
    Raw[Index] = 1;
    for (const Vector &Earlier : Directions)
      Add(Raw, Earlier,
          -Sum(Earlier, [&](const Sample &S) { return Dot(S.Terms, Raw); }));
    Add(Unit, Raw, 1 / sqrtl(Sum(Raw, [&](const Sample &S) {
                     return Dot(S.Terms, Raw);
                   })));
    Add(Fit, Unit, Sum(Unit, [](const Sample &S) { return S.Side; }));
    Directions.push_back(Unit);
  }
  return Directions;
}

std::optional<Floats> solve(const Problem &P) {
  std::vector<Sample> All;
  for (unsigned Bits : seq(0x10000U))
    if (float X = APFloat(P.Format, APInt(16, Bits)).convertToFloat();
        X != 0 && X >= P.Least && X <= P.Most)
      All.push_back(P.sample(X));
  Vector Now(P.Above + P.Below);
  const std::vector<Vector> Directions = orthonormalise(All, Now);

  auto Round = [](const Vector &C) { return Floats(C.begin(), C.end()); };
  auto Misses = [&](ArrayRef<Sample> Samples, const Floats &C) {
    return count_if(Samples, [&](const Sample &S) {
      float Y = P.evaluate(S.Argument, C);
      return !(Y >= S.Low && Y <= S.High);
    });
  };
  // Only inputs near a tie are worth trying at each step.
  const float Near = &P.Format == &APFloat::BFloat() ? 0x1p-13f : 0x1p-19f;
  std::vector<Sample> Hard;
  copy_if(All, std::back_inserter(Hard), [&](const Sample &S) {
    float Y = P.evaluate(S.Argument, Round(Now));
    return Y * (1 - Near) < S.Low || Y * (1 + Near) > S.High;
  });

  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto Missed = Misses(Hard, Round(Now));
  for (int Step = 0; Step < 4'000'000; ++Step) {
    Vector Next = Now;
    const int Scale = int(Random() % 8);
    for (const Vector &Direction : Directions) {
      long double Times = ldexpl(int32_t(Random()), -31 - Scale) * Near * 4;
      for (auto [Entry, Part] : zip(Next, Direction))
        Entry += Times * Part;
    }
    auto Count = Misses(Hard, Round(Next));
    if (Count == 0 && Misses(All, Round(Next)) == 0)
      return Round(Next);
    if (Count <= Missed || (Count == Missed + 1 && Random() % 64 == 0)) {
      Now = Next;
      Missed = Count;
    }
  }
  return std::nullopt;
}

} // namespace

int main() {
  const Problem Problems[] = {
      {"HalfExp", APFloat::IEEEhalf(), 5, 0, -17.3f, 11.08f},
      {"BFloatExp", APFloat::BFloat(), 4, 0, -92.8f, 88.6f},
      {"HalfTanh", APFloat::IEEEhalf(), 3, 3, 0, 4.75f},
      {"BFloatTanh", APFloat::BFloat(), 2, 2, 0x1p-100f, 3.5f},
  };
  outs() << "// Generated by utils/elementary/FusedFits.cpp.\n";
  for (const Problem &P : Problems) {
    std::optional<Floats> Found = solve(P);
    if (!Found) {
      errs() << "error: found no fit for " << P.Name << '\n';
      return 1;
    }
    outs() << "inline constexpr float " << P.Name << "[] = {\n";
    for (float Coefficient : *Found)
      outs() << format("    %af,\n", Coefficient);
    outs() << "};\n";
  }
}
