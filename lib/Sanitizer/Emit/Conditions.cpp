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

Int overflows(IRBuilderBase &B, const Event &E) {
  Int Fails = ~(E.Result.isFinite(B) | E.Result.isNaN(B));
  for (const Number &Operand : E.Computed.Operands)
    Fails = Fails & Operand.isFinite(B);
  // A class's constructor may take such an integer for its bits.
  if (const Number &First = E.Computed.Operands[0];
      E.Computed.isConversion() && First.Kind == NumberKind::Unsigned &&
      First.V->getType()->isIntOrIntVectorTy(16))
    Fails = Fails & (Int(B, First.V) != Int(B, E.Result.V));
  return Fails;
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
    return overflows(B, *this);
  case NaN: {
    Int Fails = Result.isNaN(B);
    for (const Number &Operand : Computed.Operands)
      Fails = Fails & ~Operand.isNaN(B);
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
