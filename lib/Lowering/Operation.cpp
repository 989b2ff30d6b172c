//===- Operation.cpp - What an instruction does to 16-bit floats ----------===//

#include "Operation.h"
#include "clang-f16/Numerics/Elementary.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace f16::lowering {
namespace {

constexpr StringLiteral NamedMetadata = "f16.named";

using MaybeKind = std::optional<op::Kind>;

std::optional<Format> findFormat(const Type *T) {
  if (!T->isAggregateType())
    return Format::of(T);
  for (const Type *Part : T->subtypes())
    if (auto Found = findFormat(Part))
      return Found;
  return std::nullopt;
}

std::optional<Format> findFormat(const Instruction &I) {
  if (auto Found = findFormat(I.getType()))
    return Found;
  for (const Value *Operand : I.operands())
    if (auto Found = findFormat(Operand->getType()))
      return Found;
  return std::nullopt;
}

/// These hold the __fp16 of some targets in an i16.
bool convertsStoredHalf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getIntrinsicID() == Intrinsic::convert_from_fp16 ||
                  Call->getIntrinsicID() == Intrinsic::convert_to_fp16);
}

void removeConstraint(Operation &Op) {
  switch (Op.Function) {
#define INSTRUCTION(Name, Arguments, Rounds, Constrained)                      \
  case Intrinsic::Constrained:                                                 \
    Op.Opcode = Instruction::Name;                                             \
    Op.Function = Intrinsic::not_intrinsic;                                    \
    break;
#define FUNCTION(Name, Arguments, Rounds, Constrained)                         \
  case Intrinsic::Constrained:                                                 \
    Op.Function = Intrinsic::Name;                                             \
    break;
#include "llvm/IR/ConstrainedOps.def" // NOLINT(bugprone-branch-clone)
  default:
    break;
  }
}

op::Kind signKind(const Instruction &I) {
  bool Folds = all_of(I.users(), [](const User *U) {
    if (const auto *Call = dyn_cast<IntrinsicInst>(U))
      return is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                          Call->getIntrinsicID());
    return isa<BinaryOperator, FCmpInst, FPExtInst>(U);
  });
  return Folds ? op::FoldedSign : op::Sign;
}

op::Kind integerCastKind(const Type *Integer) {
  unsigned Width = Integer->getScalarSizeInBits();
  if (Width == 8 || Width == 16 || Width == 32)
    return op::IntCast;
  return Width == 64 ? op::LongCast : op::Other;
}

op::Kind floatCastKind(const Type *From, const Type *To) {
  if (To->isFloatTy() || To->isDoubleTy())
    return op::Widen;
  if (From->isFloatTy())
    return op::Narrow;
  return From->isDoubleTy() ? op::NarrowDouble : op::Other;
}

MaybeKind intrinsicKind(const Operation &Op) {
  switch (Op.Function) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
  case Intrinsic::arithmetic_fence:
    return op::Move;
  case Intrinsic::fabs:
    return signKind(*Op.Inst);
  case Intrinsic::copysign:
    return op::Sign;
  case Intrinsic::sqrt:
    return op::Sqrt;
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return op::FMA;
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    return op::MinNum;
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return op::Minimum;
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::round:
  case Intrinsic::roundeven:
    return op::Round;
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fminimum:
  case Intrinsic::vector_reduce_fmaximum:
    return op::Reduce;
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::exp10:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
  case Intrinsic::sin:
  case Intrinsic::cos:
    return op::ExpLogSin;
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
  case Intrinsic::canonicalize:
  case Intrinsic::is_fpclass:
  case Intrinsic::ldexp:
  case Intrinsic::frexp:
  case Intrinsic::modf:
  case Intrinsic::sincos:
  case Intrinsic::powi:
  case Intrinsic::lrint:
  case Intrinsic::llrint:
  case Intrinsic::lround:
  case Intrinsic::llround:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return op::Other;
  default:
    return isElementary(Op.Function) ? MaybeKind(op::Elementary) : std::nullopt;
  }
}

MaybeKind kindOf(const Operation &Op) {
  const Instruction &I = *Op.Inst;
  switch (Op.Opcode) {
  case Instruction::Load:
  case Instruction::Store:
    return I.isAtomic() && getLoadStoreType(&I)->isVectorTy() ? op::AtomicVector
                                                              : op::Move;
  case Instruction::PHI:
  case Instruction::Freeze:
  case Instruction::VAArg:
  case Instruction::ShuffleVector:
  case Instruction::InsertElement:
  case Instruction::ExtractElement:
  case Instruction::InsertValue:
  case Instruction::ExtractValue:
    return op::Move;
  case Instruction::Select:
    return op::Select;
  case Instruction::AtomicRMW:
    return cast<AtomicRMWInst>(I).isFloatingPointOperation() ? op::Atomic
                                                             : op::Move;
  case Instruction::FNeg:
    return signKind(I);
  case Instruction::FAdd:
  case Instruction::FSub:
    return op::Add;
  case Instruction::FMul:
    return op::Mul;
  case Instruction::FDiv:
    return op::Div;
  case Instruction::FRem:
    return op::Other;
  case Instruction::FCmp:
    return op::Compare;
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return floatCastKind(Op.argument(0)->getType()->getScalarType(),
                         I.getType()->getScalarType());
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return integerCastKind(I.getType());
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return integerCastKind(Op.argument(0)->getType());
  case Instruction::Call:
    return intrinsicKind(Op);
  default:
    return std::nullopt;
  }
}

} // namespace

FastMathFlags Operation::flags() const {
  return isa<FPMathOperator>(Inst) ? Inst->getFastMathFlags() : FastMathFlags();
}

bool Operation::mayApproximate() const { return flags().approxFunc(); }

bool Operation::isStrict() const {
  return Inst->getFunction()->hasFnAttribute(Attribute::StrictFP);
}

bool Operation::isNamed() const { return Inst->hasMetadata(NamedMetadata); }

void Operation::setNamed() const {
  Inst->setMetadata(NamedMetadata, MDNode::get(Inst->getContext(), {}));
}

StringRef Operation::name() const {
  if (Function == Intrinsic::not_intrinsic)
    return Instruction::getOpcodeName(Opcode);
  return functionName(Function);
}

std::optional<Operation> classify(Instruction &I) {
  Operation Op{&I, op::Other, Half, I.getOpcode(), Intrinsic::not_intrinsic};
  std::optional<Format> Fmt = findFormat(I);
  if (!Fmt && !convertsStoredHalf(I))
    return std::nullopt;
  Op.Function = calledFunction(I);
  if (!Fmt)
    return Op;
  Op.Fmt = *Fmt;
  removeConstraint(Op);
  MaybeKind Kind = kindOf(Op);
  if (!Kind)
    return std::nullopt;
  Op.Kind = *Kind;
  return Op;
}

bool isGuard(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getAttributes().hasFnAttr(GuardAttribute);
}

bool has16BitValues(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return findFormat(I) || convertsStoredHalf(I) || isGuard(I);
  });
}

bool isBFloatWidening(const Value *V) {
  const auto *Cast = dyn_cast<FPExtInst>(V);
  return Cast && holds(Cast->getSrcTy(), BFloat);
}

bool mayOverflowHalf(const Instruction &Cast) {
  const Value *N = Cast.getOperand(0);
  const DataLayout &Layout = Cast.getDataLayout();
  if (isa<SIToFPInst>(Cast))
    return ComputeMaxSignificantBits(N, Layout) > 16;
  return computeKnownBits(N, Layout).getMaxValue().ugt(65504);
}

bool holds(const Type *T, Format Fmt) {
  if (!T->isAggregateType() && !T->isFunctionTy())
    return T->getScalarType() == Fmt.type(T->getContext());
  return any_of(T->subtypes(), [&](Type *Part) { return holds(Part, Fmt); });
}

} // namespace f16::lowering
