//===- ConstantBuffers.cpp - Reading a ConstantBuffer<T> ------------------===//
//
// To Clang a ConstantBuffer<T> is a variable of type T, and an array of them is
// an array of T. Here each address in one becomes an address in a resource:
//
//   getelementptr [4 x %T], @Array, 0, %i  ->  Element(Handle(N, %i), 0)
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Shader/Compile.h"
#include "clang-f16/Shader/ConstantUsers.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace f16::hlsl {

static Type *stripArrays(Type *T) {
  while (T->isArrayTy())
    T = T->getArrayElementType();
  return T;
}

namespace {

class BufferLowering {
public:
  BufferLowering(GlobalVariable &Variable, unsigned Number,
                 const shader::Resource &Described)
      : Layout(Variable.getDataLayout()), Number(Number), Described(Described),
        Contents(stripArrays(Variable.getValueType())),
        Size(std::max<int64_t>(Layout.getTypeAllocSize(Contents), 1)) {}

  /// Replaces each use of \p Pointer, which lies \p Offset bytes into the
  /// buffer that \p Index chooses.
  Error lowerUses(Value &Pointer, Value *Index, int64_t Offset);

private:
  bool choosesBuffer(const GetElementPtrInst &Step) const;
  Error lowerChoice(GetElementPtrInst &Step, Value *Index, int64_t Offset);
  void splitCopy(MemCpyInst &Copy, uint64_t Count, Value *Index);
  bool reachesOtherBuffers(const Use &U, SmallPtrSetImpl<Value *> &Seen) const;
  Value *address(IRBuilderBase &B, Value *Index, int64_t Offset) const;

  const DataLayout &Layout;
  unsigned Number;
  const shader::Resource &Described;
  Type *Contents;
  int64_t Size;
};

} // namespace

Value *BufferLowering::address(IRBuilderBase &B, Value *Index,
                               int64_t Offset) const {
  Value *Handle = callByName(B, "__f16_Handle", B.getInt32Ty(),
                             {B.getInt32(Number), Index, B.getFalse()});
  Value *Start =
      callByName(B, "__f16_Element", B.getPtrTy(), {Handle, B.getInt32(0)});
  return Offset ? B.CreatePtrAdd(Start, B.getInt32(Offset)) : Start;
}

/// Constant subscripts and members come folded into one count of bytes.
bool BufferLowering::choosesBuffer(const GetElementPtrInst &Step) const {
  return Described.ArraySize &&
         (stripArrays(Step.getResultElementType()) == Contents ||
          (Step.getSourceElementType()->isIntegerTy(8) &&
           Step.hasAllConstantIndices()));
}

Error BufferLowering::lowerChoice(GetElementPtrInst &Step, Value *Index,
                                  int64_t Offset) {
  unsigned Bits = Layout.getIndexTypeSizeInBits(Step.getType());
  SmallMapVector<Value *, APInt, 4> Subscripts;
  APInt Bytes(Bits, 0);
  bool IsLinear = Step.collectOffset(Layout, Bits, Subscripts, Bytes);
  F16_ASSERT(IsLinear, "HLSL has no scalable vectors");

  IRBuilder<> B(&Step);
  Offset += Bytes.getSExtValue();
  Index = B.CreateAdd(Index, B.getInt32(Offset / Size));
  for (auto &[Subscript, Stride] : Subscripts)
    Index = B.CreateAdd(
        Index, B.CreateMul(B.CreateSExtOrTrunc(Subscript, B.getInt32Ty()),
                           B.getInt32(Stride.getSExtValue() / Size)));
  if (Error Failure = lowerUses(Step, Index, Offset % Size))
    return Failure;
  Step.eraseFromParent();
  return Error::success();
}

void BufferLowering::splitCopy(MemCpyInst &Copy, uint64_t Count, Value *Index) {
  IRBuilder<> B(&Copy);
  Align Alignment = Layout.getABITypeAlign(Contents);
  for (unsigned I : seq(Count))
    B.CreateMemCpy(B.CreateConstGEP1_32(Contents, Copy.getRawDest(), I),
                   Alignment, address(B, B.CreateAdd(Index, B.getInt32(I)), 0),
                   Alignment, Size);
  Copy.eraseFromParent();
}

/// Whether \p U takes its pointer for that of an array of buffers.
bool BufferLowering::reachesOtherBuffers(const Use &U,
                                         SmallPtrSetImpl<Value *> &Seen) const {
  Value *Derived = nullptr;
  User *Reader = U.getUser();
  if (auto *Step = dyn_cast<GetElementPtrInst>(Reader))
    return stripArrays(Step->getResultElementType()) == Contents;
  if (auto *Copy = dyn_cast<MemIntrinsic>(Reader)) {
    std::optional<APInt> Bytes = Copy->getLengthInBytes();
    return !Bytes || Bytes->sgt(Size);
  }
  if (isa<LoadInst>(Reader))
    return int64_t(Layout.getTypeStoreSize(Reader->getType())) > Size;
  if (auto *Call = dyn_cast<CallInst>(Reader)) {
    Function *Callee = Call->getCalledFunction();
    if (Callee && U.getOperandNo() < Callee->arg_size())
      Derived = Callee->getArg(U.getOperandNo());
  } else if (isa<PHINode, SelectInst>(Reader)) {
    Derived = Reader;
  } else if (auto *Store = dyn_cast<StoreInst>(Reader);
             Store && Store->getValueOperand() == U) {
    // Unoptimised code keeps each parameter in a variable.
    return any_of(Store->getPointerOperand()->users(), [&](User *Load) {
      return isa<LoadInst>(Load) && Seen.insert(Load).second &&
             any_of(Load->uses(), [&](const Use &Next) {
               return reachesOtherBuffers(Next, Seen);
             });
    });
  }
  return Derived && Seen.insert(Derived).second &&
         any_of(Derived->uses(), [&](const Use &Next) {
           return reachesOtherBuffers(Next, Seen);
         });
}

Error BufferLowering::lowerUses(Value &Pointer, Value *Index, int64_t Offset) {
  while (!Pointer.use_empty()) {
    Use &U = *Pointer.use_begin();
    auto *Reader = dyn_cast<Instruction>(U.getUser());
    if (!Reader)
      return shader::makeError("'" + Described.Name +
                                   "' cannot be part of a constant",
                               Described.Where);
    if (auto *Step = dyn_cast<GetElementPtrInst>(Reader);
        Step && choosesBuffer(*Step)) {
      if (Error Failure = lowerChoice(*Step, Index, Offset))
        return Failure;
      continue;
    }
    if (auto *Copy = dyn_cast<MemCpyInst>(Reader);
        Copy && &U == &Copy->getRawSourceUse()) {
      std::optional<APInt> Bytes = Copy->getLengthInBytes();
      if (Bytes && Bytes->sgt(Size)) {
        splitCopy(*Copy, Bytes->getZExtValue() / Size, Index);
        continue;
      }
    }
    if (SmallPtrSet<Value *, 8> Seen;
        Described.ArraySize && reachesOtherBuffers(U, Seen))
      return shader::makeError("'" + Described.Name +
                                   "' is an array of constant buffers, which "
                                   "can only be indexed or copied",
                               *Reader);
    if (auto *Merge = dyn_cast<PHINode>(Reader)) {
      BasicBlock *From = Merge->getIncomingBlock(U);
      IRBuilder<> B(From->getTerminator());
      Merge->setIncomingValueForBlock(From, address(B, Index, Offset));
    } else {
      IRBuilder<> B(Reader);
      U.set(address(B, Index, Offset));
    }
  }
  return Error::success();
}

Error lowerConstantBuffers(Module &M, const Program &Described) {
  Value *First = ConstantInt::get(Type::getInt32Ty(M.getContext()), 0);
  for (const auto &[Symbol, Number] : Described.ConstantBuffers) {
    // Clang declares only the variables that are used.
    GlobalVariable *Variable = M.getNamedGlobal(Symbol);
    if (!Variable)
      continue;
    shader::expandConstantUsers(*Variable);
    if (Error Failure = BufferLowering(*Variable, Number,
                                       Described.Shared.Resources[Number])
                            .lowerUses(*Variable, First, 0))
      return Failure;
    Variable->eraseFromParent();
  }
  return Error::success();
}

} // namespace f16::hlsl
