//===- Retype.cpp - Moves on integers -------------------------------------===//

#include "Retype.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

unsigned countParts(Type *Aggregate) {
  return Aggregate->isArrayTy() ? Aggregate->getArrayNumElements()
                                : Aggregate->getStructNumElements();
}

Constant *reinterpretConstant(Constant *C, Type *To) {
  if (C->getType() == To)
    return C;
  if (C->isNullValue())
    return Constant::getNullValue(To);
  if (!To->isAggregateType())
    return ConstantExpr::getBitCast(C, To);
  SmallVector<Constant *> Parts;
  for (unsigned Index : seq(countParts(To)))
    Parts.push_back(
        reinterpretConstant(C->getAggregateElement(Index),
                            ExtractValueInst::getIndexedType(To, Index)));
  if (auto *Array = dyn_cast<ArrayType>(To))
    return ConstantArray::get(Array, Parts);
  return ConstantStruct::get(cast<StructType>(To), Parts);
}

} // namespace

Type *TypeMap::operator()(Type *T) const {
  if (std::optional<Format> Fmt = Format::of(T))
    return T->getWithNewType(Fmt->isHalf() ? ForHalf : ForBFloat);
  if (!T->isAggregateType() && !T->isFunctionTy())
    return T;
  SmallVector<Type *> Parts = map_to_vector(T->subtypes(), *this);
  if (ArrayRef(Parts) == T->subtypes())
    return T;
  if (T->isArrayTy())
    return ArrayType::get(Parts[0], T->getArrayNumElements());
  if (T->isFunctionTy())
    return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             T->isFunctionVarArg());
  return StructType::get(T->getContext(), Parts,
                         cast<StructType>(T)->isPacked());
}

Value *reinterpret(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (auto *C = dyn_cast<Constant>(V))
    return reinterpretConstant(C, To);
  if (!To->isAggregateType())
    return numerics::bitCast(B, V, To);
  Value *Result = PoisonValue::get(To);
  for (unsigned Index : seq(countParts(To))) {
    Value *Part = reinterpret(B, B.CreateExtractValue(V, Index),
                              ExtractValueInst::getIndexedType(To, Index));
    Result = B.CreateInsertValue(Result, Part, Index);
  }
  return Result;
}

Value *retypeMove(IRBuilderBase &B, Instruction &I) {
  B.SetInsertPoint(&I);
  auto ToBits = [&](Type *T) -> Type * {
    // Back ends crash on an atomic access to a vector, of integers too.
    if (I.isAtomic() && T->isVectorTy())
      return B.getIntNTy(T->getPrimitiveSizeInBits());
    return TypeMap(B.getInt16Ty(), B.getInt16Ty())(T);
  };
  Type *NewType = ToBits(I.getType());
  auto Bits = [&](Value *V) { return reinterpret(B, V, ToBits(V->getType())); };

  Instruction *New = nullptr;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Call->getIntrinsicID() == Intrinsic::arithmetic_fence)
      return Call->getArgOperand(0);
    CallInst *NewCall = B.CreateIntrinsic(NewType, Call->getIntrinsicID(),
                                          map_to_vector(Call->args(), Bits));
    for (unsigned Index : seq(Call->arg_size()))
      if (MaybeAlign A = Call->getParamAlign(Index))
        NewCall->addParamAttr(Index,
                              Attribute::getWithAlignment(I.getContext(), *A));
    NewCall->setAAMetadata(Call->getAAMetadata());
    New = NewCall;
  } else {
    New = I.clone();
    if (isa<FPMathOperator>(New))
      New->copyFastMathFlags(FastMathFlags());
    New->mutateType(NewType);
    if (!isa<PHINode>(New))
      for (Use &Operand : New->operands())
        Operand = Bits(Operand);
    B.Insert(New);
  }
  if (isa<PHINode>(New))
    B.SetInsertPoint(I.getParent()->getFirstInsertionPt());
  return reinterpret(B, New, I.getType());
}

void completePhi(PHINode &Phi) {
  for (unsigned Index : seq(Phi.getNumIncomingValues())) {
    Value *Incoming = Phi.getIncomingValue(Index);
    BasicBlock *From = Phi.getIncomingBlock(Index);
    // An invoke's value exists only on its way out of the block.
    if (Incoming == From->getTerminator())
      From = SplitEdge(From, Phi.getParent());
    IRBuilder<> B(From->getTerminator());
    Phi.setIncomingValueForBlock(From, reinterpret(B, Incoming, Phi.getType()));
  }
}

} // namespace f16::lowering
