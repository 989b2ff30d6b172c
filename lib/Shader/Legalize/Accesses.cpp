//===- Accesses.cpp - Loads, stores and copies, a scalar at a time --------===//

#include "Address.h"
#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader {

static Value *offsetBy(IRBuilderBase &B, Value *Pointer, int64_t Bytes) {
  return Bytes ? B.CreatePtrAdd(Pointer, B.getInt32(Bytes)) : Pointer;
}

/// Visits the members of \p T with their offsets. False if it is a scalar.
static bool forEachMember(Type *T, const DataLayout &Layout,
                          function_ref<void(unsigned, Type *, int64_t)> Visit) {
  if (std::optional<Sequence> S = getSequence(T, Layout)) {
    for (unsigned I : seq(S->Count))
      Visit(I, S->Element, I * S->Stride);
    return true;
  }
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct)
    return false;
  for (auto [I, Field] : enumerate(Struct->elements()))
    if (!isPadding(Field))
      Visit(I, Field, Layout.getStructLayout(Struct)->getElementOffset(I));
  return true;
}

static Value *loadMembers(IRBuilderBase &B, Type *T, Value *Pointer) {
  Value *Whole = PoisonValue::get(T);
  auto Load = [&](unsigned I, Type *Member, int64_t Offset) {
    Value *Part = loadMembers(B, Member, offsetBy(B, Pointer, Offset));
    Whole = T->isVectorTy() ? B.CreateInsertElement(Whole, Part, B.getInt32(I))
                            : B.CreateInsertValue(Whole, Part, I);
  };
  return forEachMember(T, B.GetInsertBlock()->getDataLayout(), Load)
             ? Whole
             : B.CreateLoad(T, Pointer);
}

static void storeMembers(IRBuilderBase &B, Value *Whole, Value *Pointer) {
  auto Store = [&](unsigned I, Type *, int64_t Offset) {
    Value *Part = Whole->getType()->isVectorTy()
                      ? B.CreateExtractElement(Whole, B.getInt32(I))
                      : B.CreateExtractValue(Whole, I);
    storeMembers(B, Part, offsetBy(B, Pointer, Offset));
  };
  if (!forEachMember(Whole->getType(), B.GetInsertBlock()->getDataLayout(),
                     Store))
    B.CreateStore(Whole, Pointer);
}

namespace {
/// The scalars of an object that lie in its bytes [0, End).
struct ScalarList {
  const DataLayout &Layout;
  int64_t End;
  SmallVector<std::pair<Type *, int64_t>> Found = {};

  void add(Type *T, int64_t At) {
    if (At >= End || At + int64_t(Layout.getTypeAllocSize(T)) <= 0)
      return;
    if (std::optional<Sequence> S = getSequence(T, Layout); S && S->Stride) {
      auto Stride = int64_t(S->Stride);
      for (int64_t I = std::max<int64_t>(0, -At / Stride);
           uint64_t(I) < S->Count && At + I * Stride < End; ++I)
        add(S->Element, At + I * Stride);
    } else if (!forEachMember(T, Layout, [&](unsigned, Type *M, int64_t By) {
                 add(M, At + By);
               })) {
      Found.emplace_back(T, At);
    }
  }
};
} // namespace

static Constant *repeatByte(ConstantInt *Byte, Type *T) {
  if (Byte->isZero() || !T->getScalarSizeInBits())
    return Constant::getNullValue(T);
  APInt Bits = APInt::getSplat(T->getScalarSizeInBits(), Byte->getValue());
  return ConstantExpr::getBitCast(ConstantInt::get(T->getContext(), Bits), T);
}

Error splitCopy(MemIntrinsic &Copy, Type *T, int64_t Start) {
  constexpr unsigned MaxBytes = 1 << 18;
  auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  auto *Fill = dyn_cast<ConstantInt>(Copy.getArgOperand(1));
  if (!Length || (isa<MemSetInst>(Copy) && !Fill))
    return makeError("this copy must have a constant size and filler", Copy);
  if (Length->uge(MaxBytes + 1))
    return makeError("cannot copy or initialise more than " + Twine(MaxBytes) +
                         " bytes at once",
                     Copy);
  ScalarList Scalars{Copy.getDataLayout(), Length->getSExtValue()};
  Scalars.add(T, -Start);

  IRBuilder<> B(&Copy);
  Values Contents;
  for (auto [Scalar, Offset] : Scalars.Found)
    Contents.push_back(
        Fill
            ? static_cast<Value *>(repeatByte(Fill, Scalar))
            : B.CreateLoad(Scalar, offsetBy(B, Copy.getArgOperand(1), Offset)));
  for (auto [Content, Scalar] : zip(Contents, Scalars.Found))
    B.CreateStore(Content, offsetBy(B, Copy.getRawDest(), Scalar.second));
  Copy.eraseFromParent();
  return Error::success();
}

/// The variable at either end of \p Copy that best tells what is copied.
static std::optional<Address> findTypedEnd(MemIntrinsic &Copy) {
  std::optional<Address> Best;
  for (Value *Pointer : Copy.args()) {
    if (!Pointer->getType()->isPointerTy())
      continue;
    Address End = getAddress(Pointer, Copy.getDataLayout());
    if (getVariableType(End.Root) && (!Best || !isa<AllocaInst>(Best->Root)))
      Best = End;
  }
  return Best;
}

void retypeAccess(Instruction &I, Type *Stored, unsigned Within) {
  IRBuilder<> B(&I);
  Type *T = getLoadStoreType(&I);
  unsigned Width = T->getScalarSizeInBits(),
           Step = Stored->getScalarSizeInBits();
  unsigned Shift = 8 * Within, Span = alignTo(Shift + Width, Step);
  Type *Wide = B.getIntNTy(Span), *Word = B.getIntNTy(Step);
  auto Part = [&](unsigned Bit) {
    return offsetBy(B, getLoadStorePointerOperand(&I),
                    int64_t(Bit / 8) - Within);
  };

  Value *Bits = Constant::getNullValue(Wide);
  if (isa<LoadInst>(I) || Span != Width)
    for (unsigned Bit = 0; Bit < Span; Bit += Step) {
      Value *Loaded = B.CreateBitCast(B.CreateLoad(Stored, Part(Bit)), Word);
      Bits = B.CreateOr(Bits, B.CreateShl(B.CreateZExt(Loaded, Wide), Bit));
    }
  if (isa<LoadInst>(I)) {
    Bits = B.CreateTrunc(B.CreateLShr(Bits, Shift), B.getIntNTy(Width));
    return replaceInstruction(I, B.CreateBitCast(Bits, T));
  }
  Value *New = B.CreateBitCast(I.getOperand(0), B.getIntNTy(Width));
  Bits = B.CreateAnd(Bits, ~APInt::getBitsSet(Span, Shift, Shift + Width));
  Bits = B.CreateOr(Bits, B.CreateShl(B.CreateZExt(New, Wide), Shift));
  for (unsigned Bit = 0; Bit < Span; Bit += Step) {
    Value *Piece = B.CreateTrunc(B.CreateLShr(Bits, Bit), Word);
    B.CreateStore(B.CreateBitCast(Piece, Stored), Part(Bit));
  }
  I.eraseFromParent();
}

/// `(c ? a : b).x` chooses between addresses. This loads from each candidate
/// and chooses between the values.
static bool loadBeforeChoosing(LoadInst &Load) {
  const DataLayout &Layout = Load.getDataLayout();
  Address From = getAddress(Load.getPointerOperand(), Layout);
  IRBuilder<> B(&Load);
  auto LoadFrom = [&](Value *Candidate) {
    return B.CreateLoad(Load.getType(),
                        Address{Candidate, From.Offset}.emit(B));
  };
  if (auto *Select = dyn_cast<SelectInst>(From.Root)) {
    Value *IfTrue = LoadFrom(Select->getTrueValue());
    replaceInstruction(Load, B.CreateSelect(Select->getCondition(), IfTrue,
                                            LoadFrom(Select->getFalseValue())));
    return true;
  }

  auto *Phi = dyn_cast<PHINode>(From.Root);
  if (!Phi || Phi->getParent() != Load.getParent() ||
      !From.Offset.isConstant() ||
      any_of(make_range(Phi->getIterator(), Load.getIterator()),
             [](Instruction &I) { return I.mayWriteToMemory(); }) ||
      any_of(Phi->incoming_values(), [&](Value *Candidate) {
        return getAddress(Candidate, Layout).Root == Phi;
      }))
    return false;
  PHINode *Chosen = PHINode::Create(Load.getType(), 2, "", Phi->getIterator());
  for (auto [Candidate, Block] : zip(Phi->incoming_values(), Phi->blocks())) {
    B.SetInsertPoint(Block->getTerminator());
    int Earlier = Chosen->getBasicBlockIndex(Block);
    Chosen->addIncoming(Earlier < 0 ? LoadFrom(Candidate)
                                    : Chosen->getIncomingValue(Earlier),
                        Block);
  }
  replaceInstruction(Load, Chosen);
  return true;
}

static bool splitLoadOrStore(Instruction &I) {
  // The parameters of exported functions stay whole.
  Value *Pointer = getLoadStorePointerOperand(&I);
  if (isa<Argument>(Pointer))
    return false;
  Type *T = getLoadStoreType(&I);
  if (!T->isVectorTy() && !T->isAggregateType())
    return isa<LoadInst>(I) && loadBeforeChoosing(cast<LoadInst>(I));
  IRBuilder<> B(&I);
  if (isa<LoadInst>(I))
    I.replaceAllUsesWith(loadMembers(B, T, Pointer));
  else
    storeMembers(B, I.getOperand(0), Pointer);
  I.eraseFromParent();
  return true;
}

Expected<bool> splitAccesses(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<LoadInst, StoreInst>(I))
      Changed |= splitLoadOrStore(I);
    else if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
      if (std::optional<Address> End = findTypedEnd(*Copy)) {
        if (Error E = splitCopy(*Copy, getVariableType(End->Root),
                                End->Offset.Constant))
          return E;
        Changed = true;
      }
  }
  return Changed;
}

} // namespace f16::shader
