//===- LibraryCalls.cpp - Operations that are calls -----------------------===//

#include "Find.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VectorTypeUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

Type *typeOf(NumberType T, LLVMContext &C) {
  Type *Lane = T.Kind != NumberKind::Float ? Type::getIntNTy(C, T.Bits)
               : T.Bits == 32              ? Type::getFloatTy(C)
                                           : Type::getDoubleTy(C);
  return toVectorTy(Lane, T.Lanes);
}

/// Whether \p Passed can be the way that an ABI passes a \p T.
bool canHold(Type *Passed, NumberType T, const DataLayout &Layout) {
  return Passed->isPointerTy() ||
         (Passed->isSized() && !Passed->isScalableTy() &&
          Layout.getTypeStoreSizeInBits(Passed) >= T.Bits * T.Lanes);
}

/// The \p T that \p Passed holds or points to. A register holds it as memory
/// would, so it goes through memory, which the optimiser removes.
Number unpack(IRBuilderBase &B, Value *Passed, NumberType T) {
  Type *Wanted = typeOf(T, B.getContext());
  if (Passed->getType()->isPointerTy())
    return {B.CreateAlignedLoad(Wanted, Passed, Align()), T.Kind, Passed};
  Value *Origin =
      isa<LoadInst>(Passed) ? getLoadStorePointerOperand(Passed) : nullptr;
  if (CastInst::isBitCastable(Passed->getType(), Wanted))
    return {B.CreateBitCast(Passed, Wanted), T.Kind, Origin};
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Value *Slot =
      IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Passed->getType());
  B.CreateStore(Passed, Slot);
  return {B.CreateAlignedLoad(Wanted, Slot, Align()), T.Kind, Origin};
}

/// The value that an atomic addition of \p Term to \p Old has stored.
Number sumOf(IRBuilderBase &B, const Number &Old, const Number &Term) {
  Type *Float =
      Old.V->getType()->getWithNewType(formatOf(Old.Kind).type(B.getContext()));
  return Number::of(B, B.CreateFAdd(B.CreateBitCast(Old.V, Float),
                                    B.CreateBitCast(Term.V, Float)));
}

/// Takes the last integer out of \p Args, as a bit for each of its lanes.
std::optional<Number> takeMask(IRBuilderBase &B, SmallVector<Number, 4> &Args) {
  auto Found = find_if(reverse(Args), [](const Number &N) {
    return N.isInteger() && N.lanes() == 1;
  });
  if (Found == Args.rend())
    return std::nullopt;
  Value *Bits = Found->V;
  Args.erase(std::prev(Found.base()));
  auto *Lanes = FixedVectorType::get(B.getInt1Ty(),
                                     Bits->getType()->getIntegerBitWidth());
  return Number{B.CreateBitCast(Bits, Lanes), NumberKind::Unsigned};
}

/// Leaves in \p Args only the operands, or returns false.
bool selectOperands(IRBuilderBase &B, const Shape &Form, NumberKind Result,
                    SmallVector<Number, 4> &Args) {
  if (Form.Op->Is == Operator::Conversion) {
    erase_if(Args, [&](const Number &N) { return N.Kind == Result; });
    if (Args.empty() || any_of(Args, [&](const Number &N) {
          return N.V->getType() != Args[0].V->getType();
        }))
      return false;
    if (Form.IsReversed)
      std::reverse(Args.begin(), Args.end());
    Args = {joined(B, Args)};
  }
  if (Args.size() < Form.Op->Arity)
    return false;
  Args.erase(Args.begin(), Args.end() - Form.Op->Arity);
  return true;
}

} // namespace

std::optional<Operation> applyShape(IRBuilderBase &B, const Shape &Form,
                                    Number Result, SmallVector<Number, 4> Args,
                                    Functions How) {
  std::optional<Number> Mask = Form.IsMasked ? takeMask(B, Args) : std::nullopt;
  if (Form.IsMasked != Mask.has_value() ||
      !selectOperands(B, Form, Result.Kind, Args))
    return std::nullopt;
  const bool Mixes = Form.Op->Is == Operator::Mixing;
  const bool Converts = Form.Op->Is == Operator::Conversion;
  unsigned Lanes = Form.OnlyFirstLane ? 1 : Result.lanes();
  for (const Number &N : Args)
    if (!Mixes && (Converts || N.lanes() > 1))
      Lanes = std::min(Lanes, N.lanes());
  if (Mask && Mask->lanes() < Lanes)
    return std::nullopt;

  Operation Found{Result.resized(B, Lanes), {}};
  if (Mask)
    ignoreLanes(B, Found.Result, Mask->resized(B, Lanes).V);
  auto Operands = map_to_vector(Args, [&](const Number &N) -> Formula {
    if (Converts && N.Kind == NumberKind::Float && N.lanes() == Lanes)
      return readExpression(B, N.V, How);
    return Mixes ? N : N.resized(B, Lanes);
  });
  Found.Computes = {B, *Form.Op, Operands};
  for (Number &N : Found.Computes.Operands)
    N = N.resized(B, Lanes);
  return Found;
}

std::optional<Operation> readLibraryCall(IRBuilderBase &B, CallBase &Call,
                                         Functions How) {
  const Function *Callee = Call.getCalledFunction();
  const std::optional<LibraryOperation> Op =
      Callee ? getOperation(*Callee) : std::nullopt;
  if (!Op || Call.isMustTailCall())
    return std::nullopt;
  const std::optional<Shape> Form =
      parseFunctionName(Op->Name, Op->Result.Kind);

  Value *Returned = &Call;
  SmallVector<Value *, 4> Passed;
  for (Use &Arg : Call.args())
    if (Call.paramHasAttr(Arg.getOperandNo(), Attribute::StructRet))
      Returned = Arg;
    else
      Passed.push_back(Arg);
  if (!Form || Passed.size() != Op->Parameters.size())
    return std::nullopt;
  using L = LibraryOperation;
  if (Op->Does == L::Sets || Op->Does == L::Updates)
    Returned = Passed[0];
  const DataLayout &Layout = Call.getDataLayout();
  if (!canHold(Returned->getType(), Op->Result, Layout) ||
      any_of(zip(Passed, Op->Parameters), [&](auto Pair) {
        return !canHold(std::get<0>(Pair)->getType(), std::get<1>(Pair),
                        Layout);
      }))
    return std::nullopt;

  // The call may change what an argument points to.
  B.SetInsertPoint(&Call);
  SmallVector<Number, 4> Args;
  for (size_t I = Op->Does == L::Sets || Op->Does == L::Fetches;
       I < Passed.size(); ++I)
    Args.push_back(unpack(B, Passed[I], Op->Parameters[I]));
  // A postfix operator has one more, which is no operand.
  if (Op->Does == L::Updates && Args.size() > Form->Op->Arity)
    Args.truncate(Form->Op->Arity);
  moveAfter(B, Call);
  Number Result = unpack(B, Returned, Op->Result);
  if (Op->Does == L::Fetches) {
    Args.insert(Args.begin(), {Result.V, Result.Kind, Passed[0]});
    Result = sumOf(B, Args[0], Args[1]);
  }
  std::optional<Operation> Found = applyShape(B, *Form, Result, Args, How);
  if (Found)
    Found->TypeName = Op->TypeName;
  return Found;
}

} // namespace f16::sanitizer
