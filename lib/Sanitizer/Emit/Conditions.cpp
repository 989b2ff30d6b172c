//===- Conditions.cpp - When a check fails, and what it says --------------===//

#include "Conditions.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

const fltSemantics &semanticsOf(NumberKind Kind) {
  return Kind == NumberKind::Half ? APFloat::IEEEhalf() : APFloat::BFloat();
}

double largest(NumberKind Kind) {
  return APFloat::getLargest(semanticsOf(Kind)).convertToDouble();
}

double smallest(NumberKind Kind) {
  return APFloat::getSmallest(semanticsOf(Kind)).convertToDouble();
}

std::string spell(double Value) {
  std::string Text;
  raw_string_ostream(Text) << format("%g", Value);
  return Text;
}

/// The bits of the size of \p Double, and those of \p Bound to compare with.
std::pair<Int, int64_t> sizes(IRBuilderBase &B, Value *Double, double Bound) {
  Int Bits(B, B.CreateBitCast(
                  Double, Double->getType()->getWithNewType(B.getInt64Ty())));
  return {Bits & INT64_MAX, bit_cast<int64_t>(Bound)};
}

/// What was added to the running sum.
Value *termOf(IRBuilderBase &B, const Event &E) {
  Formula Rest = E.Computed;
  Value *&Sum = Rest.Operands[E.Kind.Sum].V;
  Sum = Constant::getNullValue(Sum->getType());
  return Rest.evaluate(B);
}

Int isBadResult(IRBuilderBase &B, const Number &Result, Check Which) {
  if (Which == NaN)
    return Result.isNaN(B);
  return (Int(B, Result.V) & INT16_MAX) == formatOf(Result.Kind).infinity();
}

Int underflows(IRBuilderBase &B, const Event &E) {
  Int Fails = E.Result.isZero(B);
  if (E.Computed.isArithmetic()) {
    // A zero from a larger value is a cancellation.
    auto [Size, Bound] =
        sizes(B, E.Computed.evaluate(B), smallest(E.Result.Kind));
    return Fails & (Size != 0) & (Size < Bound);
  }
  for (const Number &Operand : E.Computed.Operands)
    Fails = Fails & Operand.isFinite(B) & ~Operand.isZero(B);
  return Fails;
}

} // namespace

Int isSoundOperand(IRBuilderBase &B, const Number &Operand, Check Which) {
  return Which == NaN ? ~Operand.isNaN(B) : Operand.isFinite(B);
}

SmallVector<Number, 3> withLargestOf(IRBuilderBase &B, ArrayRef<Number> All,
                                     NumberKind Kind) {
  SmallVector<Number, 3> Folded;
  for (const Number &N : All) {
    if (N.Kind != Kind) {
      Folded.push_back(N);
      continue;
    }
    const Int Size = Int(B, N.V) & INT16_MAX;
    auto *Largest = find_if(Folded, [&](const Number &Other) {
      return Other.Kind == Kind && Other.V->getType() == Size.type();
    });
    if (Largest == Folded.end())
      Folded.push_back({Size, Kind});
    else
      Largest->V = Size.signedMax(Int(B, Largest->V));
  }
  return Folded;
}

bool Event::mayTakeBits() const {
  const Number &First = Computed.Operands[0];
  return Computed.isConversion() && First.Kind == NumberKind::Unsigned &&
         First.V->getType()->isIntOrIntVectorTy(16);
}

Int Event::isSuspect(IRBuilderBase &B) const {
  if (Kind.Looks & DefaultChecks)
    return (Int(B, Result.V) & INT16_MAX)
        .signedGreater(formatOf(Result.Kind).infinity() - 1);
  if (Kind.Looks & only(Underflow))
    return Result.isZero(B);
  return Int(B, Result.V) == Int(B, Computed.Operands[Kind.Sum].V);
}

Int Event::fails(IRBuilderBase &B, Check Which) const {
  switch (Which) {
  case Overflow:
  case NaN: {
    Int Fails = isBadResult(B, Result, Which);
    for (const Number &N : withLargestOf(B, Computed.Operands, Result.Kind))
      Fails = Fails & isSoundOperand(B, N, Which);
    if (Which == Overflow && mayTakeBits())
      Fails = Fails & (Int(B, Computed.Operands[0].V) != Int(B, Result.V));
    return Fails;
  }
  case Underflow:
    return underflows(B, *this);
  case Absorption:
    // A term that zero absorbs has underflowed.
    return isSuspect(B) & Result.isFinite(B) & ~Result.isZero(B) &
           ~Number{termOf(B, *this), NumberKind::Float}.isZero(B);
  }
  llvm_unreachable("each check is handled");
}

Event::Message Event::describe(IRBuilderBase &B, Check Which) const {
  const std::string Type = "'" + Kind.TypeName + "'";
  if (Which == Absorption)
    return {"adding %g no longer changes the " + Type + " sum %g",
            {termOf(B, *this), Result.asDouble(B)}};

  Message M{Computed.text(), {}};
  if (!Computed.endsIn(Operator::Mixing))
    for (const Number &Operand : Computed.Operands)
      M.Doubles.push_back(Operand.asDouble(B));
  if (Which == NaN) {
    M.Format += " gives a NaN in " + Type;
    return M;
  }
  if (Computed.endsIn(Operator::Singular) ||
      (Computed.isArithmetic() && Computed.Steps.back())) {
    M.Format += " = %g";
    M.Doubles.push_back(Computed.isArithmetic() ? Computed.evaluate(B)
                                                : Result.asDouble(B));
  }
  M.Format += Which == Overflow
                  ? " overflows " + Type + ", whose largest value is " +
                        spell(largest(Result.Kind))
                  : " underflows to zero in " + Type +
                        ", whose smallest positive value is " +
                        spell(smallest(Result.Kind));
  return M;
}

} // namespace f16::sanitizer
