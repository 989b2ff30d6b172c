//===- ModelArithmetic.cpp - Arithmetic and wave operations ---------------===//

#include "Model.h"
#include "llvm/IR/Constants.h"
#include <cmath>

using namespace llvm;

namespace f16::test {

uint64_t Operation::bits(unsigned I) const {
  if (!has(I))
    fail("operand " + Twine(I) + " of " + Call.getCalledOperand()->getName() +
         " is undefined");
  if (const auto *Real = dyn_cast<ConstantFP>(Operands[I]))
    return Real->getValue().bitcastToAPInt().getZExtValue();
  return cast<ConstantInt>(Operands[I])->getZExtValue();
}

Constant *Operation::result(ArrayRef<uint64_t> Lanes) const {
  auto Lane = [&](Type *T, size_t I) -> Constant * {
    if (I >= Lanes.size())
      return UndefValue::get(T);
    APInt Bits = APInt(64, Lanes[I]).zextOrTrunc(T->getScalarSizeInBits());
    if (T->isIntegerTy())
      return ConstantInt::get(T, Bits);
    return ConstantFP::get(T, APFloat(T->getFltSemantics(), Bits));
  };
  auto *Struct = dyn_cast<StructType>(Call.getType());
  if (!Struct)
    return Lane(Call.getType(), 0);
  SmallVector<Constant *, 8> Fields;
  for (Type *T : Struct->elements())
    Fields.push_back(Lane(T, Fields.size()));
  return ConstantStruct::get(Struct, Fields);
}

/// Operations 6 to 29.
static double modelUnary(unsigned Code, double X) {
  // clang-format off
  switch (Code) {
  case 6:  return std::abs(X);
  case 7:  return std::fmin(std::fmax(X, 0), 1);
  case 12: return std::cos(X);
  case 13: return std::sin(X);
  case 14: return std::tan(X);
  case 15: return std::acos(X);
  case 16: return std::asin(X);
  case 17: return std::atan(X);
  case 18: return std::cosh(X);
  case 19: return std::sinh(X);
  case 20: return std::tanh(X);
  case 21: return std::exp2(X);
  case 22: return X - std::floor(X);
  case 23: return std::log2(X);
  case 24: return std::sqrt(X);
  case 25: return 1 / std::sqrt(X);
  case 26: return std::nearbyint(X);
  case 27: return std::floor(X);
  case 28: return std::ceil(X);
  default: return std::trunc(X);
  }
  // clang-format on
}

/// The bits before the first one from the top, or -1 if there is none.
static uint64_t countFromTop(const APInt &X) {
  return X.isZero() ? ~0U : X.countl_zero();
}

static Constant *modelBits(const Operation &O) {
  APInt X(O.width(0), O.bits(0));
  switch (O.Code) {
  case 30:
    return O.result(X.reverseBits().getZExtValue());
  case 31:
    return O.result(X.popcount());
  case 32:
    return O.result(X.isZero() ? ~0U : X.countr_zero());
  default:
    return O.result(countFromTop(O.Code == 34 && X.isNegative() ? ~X : X));
  }
}

static double modelDot(const Operation &O) {
  unsigned Lanes = O.Operands.size() / 2;
  double Sum = 0;
  for (unsigned I = 0; I < Lanes; ++I)
    Sum += O.real(I) * O.real(Lanes + I);
  return Sum;
}

/// Direct3D rounds toward zero, so only infinity becomes infinity.
static uint64_t narrowToHalf(const Operation &O) {
  APFloat X(APFloat::IEEEsingle(), APInt(32, O.bits(0)));
  bool Inexact = false;
  X.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &Inexact);
  return X.bitcastToAPInt().getZExtValue();
}

Constant *modelArithmetic(const Operation &O) {
  if (O.Code > 56 && !is_contained({101U, 102U, 130U, 131U}, O.Code))
    return nullptr;
  // Arithmetic may be speculated on values that are then not chosen.
  if (any_of(O.Operands, IsaPred<UndefValue>))
    return O.result({});
  if (O.Code == 6 || O.Code == 7 || (O.Code >= 12 && O.Code <= 29))
    return O.realResult(modelUnary(O.Code, O.real(0)));
  if (O.Code >= 30 && O.Code <= 34)
    return modelBits(O);
  // clang-format off
  switch (O.Code) {
  case 8:   return O.result(std::isnan(O.real(0)));
  case 9:   return O.result(std::isinf(O.real(0)));
  case 10:  return O.result(std::isfinite(O.real(0)));
  case 35:  return O.realResult(std::fmax(O.real(0), O.real(1)));
  case 36:  return O.realResult(std::fmin(O.real(0), O.real(1)));
  case 37:  return O.Operands[O.integer(0) < O.integer(1)];
  case 38:  return O.Operands[O.integer(0) > O.integer(1)];
  case 39:  return O.Operands[O.bits(0) < O.bits(1)];
  case 40:  return O.Operands[O.bits(0) > O.bits(1)];
  case 46:
  case 47:  return O.realResult(std::fma(O.real(0), O.real(1), O.real(2)));
  case 48:
  case 49:  return O.result(O.bits(0) * O.bits(1) + O.bits(2));
  case 54:
  case 55:
  case 56:  return O.realResult(modelDot(O));
  case 101: return O.result(O.bits(0) | O.bits(1) << 32);
  case 102: return O.result({O.bits(0), O.bits(0) >> 32});
  case 130: return O.result(narrowToHalf(O));
  case 131: return O.realResult(decodeFloat(O.bits(0) & 0xffff, 16));
  default:  return nullptr;
  }
  // clang-format on
}

/// The sum, product, minimum or maximum of the first operands of \p Lanes.
template <typename T>
static T reduce(uint64_t Kind, ArrayRef<const Operation *> Lanes,
                T (Operation::*Read)(unsigned) const) {
  std::optional<T> Total;
  for (const Operation *Lane : Lanes) {
    T X = (Lane->*Read)(0);
    Total = !Total      ? X
            : Kind == 0 ? *Total + X
            : Kind == 1 ? *Total * X
            : Kind == 2 ? std::min(*Total, X)
                        : std::max(*Total, X);
  }
  return Total.value_or(Kind == 1);
}

static Constant *modelReduction(const Operation &O,
                                ArrayRef<const Operation *> Lanes) {
  uint64_t Kind = O.bits(1);
  if (O.laneType()->isFloatingPointTy())
    return O.realResult(reduce(Kind, Lanes, &Operation::real));
  if (Kind < 2 || O.bits(2))
    return O.result(reduce(Kind, Lanes, &Operation::bits));
  return O.result(reduce(Kind, Lanes, &Operation::integer));
}

Constant *modelWave(const Operation &O, unsigned Lane,
                    ArrayRef<const Operation *> Active) {
  SmallVector<const Operation *> All, Earlier;
  uint64_t Ballot = 0;
  for (auto [Index, Other] : enumerate(Active)) {
    if (!Other)
      continue;
    All.push_back(Other);
    if (Index < Lane)
      Earlier.push_back(Other);
    if (!O.Operands.empty() && !Other->Operands[0]->isNullValue())
      Ballot |= 1ULL << Index;
  }
  auto ReadLane = [&](uint64_t From) {
    return From < Active.size() && Active[From] ? Active[From]->Operands[0]
                                                : O.result({});
  };
  switch (O.Code) {
  case 110:
    return O.result(Earlier.empty());
  case 111:
    return O.result(Lane);
  case 112:
    return O.result(Active.size());
  case 113:
    return O.result(Ballot != 0);
  case 114:
    return O.result(size_t(popcount(Ballot)) == All.size());
  case 115:
    return O.result(
        all_of(All, [&](auto *Other) { return Other->bits(0) == O.bits(0); }));
  case 116:
    return O.result({Ballot, 0, 0, 0});
  case 117:
    return ReadLane(O.bits(1));
  case 118:
    return All.front()->Operands[0];
  case 119:
    return modelReduction(O, All);
  case 120: {
    uint64_t Kind = O.bits(1), Total = Kind == 0 ? ~0ULL : 0;
    for (const Operation *Other : All) {
      uint64_t X = Other->bits(0);
      Total = Kind == 0 ? Total & X : Kind == 1 ? Total | X : Total ^ X;
    }
    return O.result(Total);
  }
  case 121:
    return modelReduction(O, Earlier);
  case 122:
    return ReadLane((Lane & ~3) + O.bits(1));
  case 123:
    return ReadLane(Lane ^ (O.bits(1) + 1));
  case 135:
    return O.result(popcount(Ballot));
  default:
    return O.result(popcount(Ballot & maskTrailingOnes<uint64_t>(Lane)));
  }
}

} // namespace f16::test
