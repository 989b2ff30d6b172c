//===- Address.cpp - Pointers as sums of indices --------------------------===//

#include "Address.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace f16::shader {

void Linear::add(const Linear &Other, int64_t Scale) {
  Constant += Other.Constant * Scale;
  for (auto [V, Factor] : Other.Terms)
    Terms.emplace_back(V, Factor * Scale);
}

Linear Linear::take(uint64_t Stride) {
  auto Step = int64_t(std::max<uint64_t>(Stride, 1));
  Linear Quotient{divideFloorSigned(Constant, Step)};
  Constant -= Quotient.Constant * Step;
  erase_if(Terms, [&](const auto &Term) {
    if (Term.second % Step)
      return false;
    Quotient.Terms.emplace_back(Term.first, Term.second / Step);
    return true;
  });
  return Quotient;
}

Value *Linear::emit(IRBuilderBase &B) const {
  Value *Sum = nullptr;
  for (auto [V, Scale] : Terms) {
    Value *Term = B.CreateSExtOrTrunc(V, B.getInt32Ty());
    if (Scale != 1)
      Term = B.CreateMul(Term, B.getInt32(Scale));
    Sum = Sum ? B.CreateAdd(Sum, Term) : Term;
  }
  if (!Sum)
    return B.getInt32(Constant);
  return Constant ? B.CreateAdd(Sum, B.getInt32(Constant)) : Sum;
}

Value *Address::emit(IRBuilderBase &B) const {
  Value *Pointer = Root;
  for (auto [Index, Stride] : Offset.Terms)
    Pointer =
        B.CreateGEP(ArrayType::get(B.getInt8Ty(), Stride), Pointer, Index);
  return Offset.Constant ? B.CreatePtrAdd(Pointer, B.getInt32(Offset.Constant))
                         : Pointer;
}

static void addIndices(Linear &Offset, GEPOperator &GEP,
                       const DataLayout &Layout) {
  std::optional<Sequence> Within;
  for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
       Within = getSequence(It.getIndexedType(), Layout), ++It) {
    auto *Known = dyn_cast<ConstantInt>(It.getOperand());
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Offset.Constant += Layout.getStructLayout(Struct)->getElementOffset(
          Known->getZExtValue());
      continue;
    }
    int64_t Stride = It.getSequentialElementStride(Layout);
    if (Known && (Known->isZero() || !Within || !Known->uge(Within->Count)))
      Offset.Constant += Known->getSExtValue() * Stride;
    else
      Offset.Terms.emplace_back(It.getOperand(), Stride);
  }
}

Address getAddress(Value *Pointer, const DataLayout &Layout) {
  Address Result{Pointer, {}};
  while (isa<GEPOperator, AddrSpaceCastOperator>(Result.Root)) {
    if (auto *GEP = dyn_cast<GEPOperator>(Result.Root))
      addIndices(Result.Offset, *GEP, Layout);
    Result.Root = cast<User>(Result.Root)->getOperand(0);
  }
  return Result;
}

Value *getAccessedPointer(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return getLoadStorePointerOperand(&I);
  std::optional<Op> O = getOp(&I);
  if (O == Op::Interlocked || O == Op::InterlockedCompare ||
      isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0);
  return nullptr;
}

Type *getAccessedType(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return getLoadStoreType(&I);
  return isa<AtomicCmpXchgInst>(I) ? I.getOperand(1)->getType() : I.getType();
}

Type *getVariableType(const Value *Root) {
  if (const auto *Local = dyn_cast<AllocaInst>(Root))
    return Local->isArrayAllocation() ? nullptr : Local->getAllocatedType();
  const auto *Global = dyn_cast<GlobalVariable>(Root);
  return Global && Global->getValueType()->isSized() ? Global->getValueType()
                                                     : nullptr;
}

std::optional<Sequence> getSequence(Type *T, const DataLayout &Layout) {
  if (auto *Array = dyn_cast<ArrayType>(T))
    return Sequence{Array->getNumElements(), Array->getElementType(),
                    Layout.getTypeAllocSize(Array->getElementType())};
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Sequence{Vector->getNumElements(), Vector->getElementType(),
                    Layout.getTypeStoreSize(Vector->getElementType())};
  return std::nullopt;
}

bool isPadding(const Type *T) {
  if (const auto *Target = dyn_cast<TargetExtType>(T))
    return Target->getName().ends_with(".Padding");
  return T->isArrayTy() && T->getArrayElementType()->isIntegerTy(8);
}

} // namespace f16::shader
