//===- CPUCheck.cpp - Asking an x86-64 processor for AVX2 -----------------===//

#include "CPUCheck.h"
#include "clang-f16/Numerics/Int.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {
using numerics::Int;

enum Answer : uint8_t { Unknown, No, Yes };

GlobalVariable *answerIn(Module &M) {
  constexpr StringLiteral Name = "f16.has_avx2";
  Type *Byte = Type::getInt8Ty(M.getContext());
  return M.getOrInsertGlobal(Name, Byte, [&] {
    return new GlobalVariable(M, Byte, /*isConstant=*/false,
                              GlobalValue::InternalLinkage,
                              ConstantInt::get(Byte, Unknown), Name);
  });
}

/// The function that stores the answer. It keeps every register, so that its
/// callers need not save their arguments.
Function *askerFor(Function &Caller) {
  constexpr StringLiteral Name = "f16.ask_cpu";
  Module &M = *Caller.getParent();
  if (Function *Known = M.getFunction(Name))
    return Known;
  IRBuilder<> B(M.getContext());
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(B.getVoidTy(), false), GlobalValue::InternalLinkage, 0,
      Name, &M);
  F->setCallingConv(CallingConv::PreserveAll);
  F->addFnAttr("target-cpu", "x86-64");
  F->addFnAttr("target-features", "+sse2");
  for (Attribute::AttrKind Kind :
       {Attribute::NoInline, Attribute::NoUnwind, Attribute::Cold,
        Attribute::DisableSanitizerInstrumentation})
    F->addFnAttr(Kind);
  auto NewBlock = [&] { return BasicBlock::Create(M.getContext(), "", F); };
  BasicBlock *Entry = NewBlock(), *Deeper = NewBlock(), *Done = NewBlock();

  Type *Word = B.getInt32Ty();
  enum Register { EAX, EBX, ECX };
  auto Run = [&](StringRef Instruction, unsigned Leaf, Register Wanted) {
    auto *Signature = FunctionType::get(StructType::get(Word, Word, Word, Word),
                                        {Word, Word}, false);
    auto *Code = InlineAsm::get(Signature, Instruction,
                                "={ax},={bx},={cx},={dx},{ax},{cx}",
                                /*hasSideEffects=*/true);
    return Int(
        B, B.CreateExtractValue(
               B.CreateCall(Code, {B.getInt32(Leaf), B.getInt32(0)}), Wanted));
  };
  auto HasAll = [](Int Bits, int Wanted) { return (Bits & Wanted) == Wanted; };
  constexpr int FMA = 1 << 12, OSXSAVE = 1 << 27, AVX = 1 << 28, F16C = 1 << 29,
                AVX2 = 1 << 5, SavesYMM = 6;

  B.SetInsertPoint(Entry);
  Int HasLeaf = Run("cpuid", 0, EAX) > 6;
  B.CreateCondBr(HasLeaf &
                     HasAll(Run("cpuid", 1, ECX), FMA | OSXSAVE | AVX | F16C),
                 Deeper, Done);
  B.SetInsertPoint(Deeper);
  Int Saves = HasAll(Run("xgetbv", 0, EAX), SavesYMM);
  Value *Found = B.CreateSelect(Saves & HasAll(Run("cpuid", 7, EBX), AVX2),
                                B.getInt8(Yes), B.getInt8(No));
  B.CreateBr(Done);
  B.SetInsertPoint(Done);
  PHINode *Result = B.CreatePHI(B.getInt8Ty(), 2);
  Result->addIncoming(B.getInt8(No), Entry);
  Result->addIncoming(Found, Deeper);
  B.CreateStore(Result, answerIn(M))->setAtomic(AtomicOrdering::Monotonic);
  B.CreateRetVoid();
  return F;
}

} // namespace

void branchOnAVX2(IRBuilderBase &B, BasicBlock *Then, BasicBlock *Else) {
  Function &F = *B.GetInsertBlock()->getParent();
  auto NewBlock = [&] { return BasicBlock::Create(F.getContext(), "", &F); };
  BasicBlock *Read = NewBlock(), *Other = NewBlock(), *Ask = NewBlock();
  MDNode *Likely = MDBuilder(F.getContext()).createLikelyBranchWeights();
  B.CreateBr(Read);
  B.SetInsertPoint(Read);
  LoadInst *Known = B.CreateLoad(B.getInt8Ty(), answerIn(*F.getParent()));
  Known->setAtomic(AtomicOrdering::Monotonic);
  B.CreateCondBr(Int(B, Known) == Yes, Then, Other, Likely);
  B.SetInsertPoint(Other);
  B.CreateCondBr(Int(B, Known) == No, Else, Ask, Likely);
  B.SetInsertPoint(Ask);
  Function *Asker = askerFor(F);
  B.CreateCall(Asker)->setCallingConv(Asker->getCallingConv());
  B.CreateBr(Read);
}

} // namespace f16::lowering
