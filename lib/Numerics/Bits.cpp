//===- Bits.cpp - Operations that need no arithmetic ----------------------===//
//
// A vector register holds twice as many of these as of floats, and integers
// care neither for the rounding mode nor for flushing.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace f16::numerics {
namespace {

Int isWithin(Int X, int First, int Last) {
  return First == Last ? X == First : X - First < Last - First + 1;
}

} // namespace

Int Emitter::copySign(Int Size, Int Sign) {
  return magnitude(Size) | (Sign & Format::SignBit);
}

Int Emitter::isNaN(Int X) { return magnitude(X).signedGreater(Fmt.infinity()); }

Int Emitter::isClass(Int X, FPClassTest Classes) {
  const struct {
    FPClassTest Positive, Negative;
    int First;
  } Ranges[] = {{fcPosZero, fcNegZero, 0},
                {fcPosSubnormal, fcNegSubnormal, 1},
                {fcPosNormal, fcNegNormal, Fmt.minNormal()},
                {fcPosInf, fcNegInf, Fmt.infinity()},
                {fcSNan, fcSNan, Fmt.infinity() + 1},
                {fcQNan, fcQNan, Fmt.quietNaN()},
                {fcNone, fcNone, Format::SignBit}};
  bool Symmetric = Classes == fneg(Classes);
  Int Subject = Symmetric ? magnitude(X) : X;

  // One test for each run of neighbouring classes.
  std::optional<Int> Result;
  for (int Sign : {0, Format::SignBit}) {
    std::optional<int> Start;
    for (const auto &Range : Ranges) {
      bool Wanted = Classes & (Sign ? Range.Negative : Range.Positive);
      if (Wanted && !Start)
        Start = Range.First;
      if (Wanted || !Start)
        continue;
      Int Within = isWithin(Subject, Sign + *Start, Sign + Range.First - 1);
      Result = Result ? *Result | Within : Within;
      Start.reset();
    }
    if (Symmetric)
      break;
  }
  return Result ? *Result : X.constant(0) != 0;
}

// The values beyond a constant, seen from zero, are one range of bits.
std::optional<Int> Emitter::compareWithConstant(CmpInst::Predicate P, Int X,
                                                Int Y) {
  const APInt *Bound = nullptr;
  if (!PatternMatch::match(static_cast<Value *>(Y),
                           PatternMatch::m_APInt(Bound)))
    return std::nullopt;
  bool Inverted = CmpInst::isUnordered(P);
  if (Inverted)
    P = CmpInst::getInversePredicate(P);
  const int Size = Bound->getZExtValue() & (Format::SignBit - 1);
  auto Answer = [&](Int Holds) { return Inverted ? ~Holds : Holds; };
  if (Size > Fmt.infinity())
    return std::nullopt;
  if (P == CmpInst::FCMP_ORD)
    return Answer(~isNaN(X));
  if (P == CmpInst::FCMP_OEQ || P == CmpInst::FCMP_ONE) {
    Int Equal = Size == 0 ? magnitude(X) == 0 : X == Y;
    return Answer(P == CmpInst::FCMP_OEQ ? Equal : ~(isNaN(X) | Equal));
  }
  bool Below = P == CmpInst::FCMP_OLT || P == CmpInst::FCMP_OLE;
  bool Above = P == CmpInst::FCMP_OGT || P == CmpInst::FCMP_OGE;
  int First = Size + CmpInst::isStrictPredicate(P);
  if (!(Below || Above) || First == 0 || First > Fmt.infinity() ||
      (Size != 0 && Bound->isNegative() != Below))
    return std::nullopt;
  int Sign = Below ? Format::SignBit : 0;
  return Answer(isWithin(X, Sign + First, Sign + Fmt.infinity()));
}

Int Emitter::compare(CmpInst::Predicate P, Int X, Int Y, bool Signals) {
  if (!isStrict() && !M.isGPU())
    if (std::optional<Int> Result = compareWithConstant(P, X, Y))
      return *Result;
  // A back end that divides a shuffled vector to widen it shuffles it twice.
  const bool WidensWell =
      M.Widens && (M.isGPU() || !isa<ShuffleVectorInst>(X.value()));
  if (isStrict() || (Fmt.isHalf() ? WidensWell : !vectorsLoseSubnormals())) {
    Type *Lane = floatLosesSubnormals() ? B.getDoubleTy() : B.getFloatTy();
    Value *Left = widenTo(X, Lane), *Right = widenTo(Y, Lane);
    return integer(Signals ? B.CreateFCmpS(P, Left, Right)
                           : B.CreateFCmpFMF(P, Left, Right, Flags));
  }

  Int Unordered =
      magnitude(X).signedMax(magnitude(Y)).signedGreater(Fmt.infinity());
  // In two's complement the order is that of the values, and zeros are equal.
  auto Key = [&](Int V) {
    Int Sign = V.signedShift(15);
    return (magnitude(V) ^ Sign) - Sign;
  };
  // A predicate is the set of relations for which it holds, a bit each.
  constexpr CmpInst::Predicate None = CmpInst::BAD_ICMP_PREDICATE;
  constexpr CmpInst::Predicate OnKeys[] = {None,
                                           CmpInst::ICMP_EQ,
                                           CmpInst::ICMP_SGT,
                                           CmpInst::ICMP_SGE,
                                           CmpInst::ICMP_SLT,
                                           CmpInst::ICMP_SLE,
                                           CmpInst::ICMP_NE,
                                           None};
  unsigned Relations = P & CmpInst::FCMP_ORD;
  Int Holds = Unordered.constant(Relations != 0);
  if (OnKeys[Relations] != None) {
    Int Left = Key(X), Right = Key(Y);
    Holds = integer(B.CreateICmp(OnKeys[Relations], Left, Right));
  }
  if (Flags.noNaNs())
    return Holds;
  return P & CmpInst::FCMP_UNO ? Holds | Unordered : Holds & ~Unordered;
}

Int Emitter::minMax(Intrinsic::ID Function, Int X, Int Y) {
  bool IsMinNum =
      Function == Intrinsic::minnum || Function == Intrinsic::maxnum;
  if (IsMinNum && !vectorsLoseSubnormals() && (isStrict() || M.HasMinNum))
    return narrowExactly(call(Function, {widen(X), widen(Y)}));

  bool IsMax = is_contained(
      {Intrinsic::maxnum, Intrinsic::maximum, Intrinsic::maximumnum}, Function);
  // As integers the bits are in order, -0 below +0, unless both are negative.
  Int Low = X.signedMin(Y), High = X.signedMax(Y);
  Int Result = IsMax ? High.isNegative().choose(Low, High)
                     : High.isNegative().choose(High, Low);
  if (Flags.noNaNs())
    return Result;
  if (Function == Intrinsic::minimum || Function == Intrinsic::maximum)
    return (isNaN(X) | isNaN(Y)).choose(Fmt.quietNaN(), Result);
  Result = isNaN(Y).choose(X, Result);
  return isNaN(X).choose(Y, Result);
}

Int Emitter::roundToIntegral(Intrinsic::ID Function, Int X) {
  if (Function == Intrinsic::nearbyint && M.isGPU())
    Function = Intrinsic::roundeven;
  if (isStrict() && floatLosesSubnormals())
    return narrow(call(Function, widenTo(X, B.getDoubleTy())));
  if (isStrict() || (M.HasRounding && !vectorsLoseSubnormals() &&
                     (!Fmt.isHalf() || (M.Widens && M.Narrows))))
    return narrowExactly(call(Function, widen(X)));

  // From 1 upward, add to the bits below the unit and clear them. A carry into
  // the exponent is right as it stands.
  Int Size = magnitude(X);
  Int Places = (X.constant(Fmt.bias() + Fmt.Fraction) - (Size >> Fmt.Fraction))
                   .signedMax(0)
                   .signedMin(Fmt.Fraction);
  Int Unit = X.constant(1) << Places;
  Int Below = Unit - 1;
  const int OneHalf = Fmt.one() - Fmt.minNormal();

  Int Addend = X.constant(0);
  Int ReachesOne = Addend != 0;
  if (Function == Intrinsic::floor || Function == Intrinsic::ceil) {
    Int Away = Function == Intrinsic::floor ? X.isNegative() : ~X.isNegative();
    Addend = Away.choose(Below, 0);
    ReachesOne = Away & (Size != 0);
  } else if (Function == Intrinsic::round) {
    Addend = Unit >> 1;
    ReachesOne = Size.signedGreater(OneHalf - 1);
  } else if (Function != Intrinsic::trunc) {
    // Both biases are odd, so the exponent's last bit shows that 1 is odd.
    Addend = (Below + ((Size & Unit) != 0).resize(16)) >> 1;
    ReachesOne = Size.signedGreater(OneHalf);
  }
  Int Small = ReachesOne.choose(X.constant(Fmt.one()), 0);
  Int Large = (Size + Addend) & ~Below;
  return Size.signedLess(Fmt.one()).choose(Small, Large) |
         (X & Format::SignBit);
}

} // namespace f16::numerics
