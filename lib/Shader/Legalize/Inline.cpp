//===- Inline.cpp - One body for each entry point and export --------------===//

#include "Address.h"
#include "Copy.h"
#include "Steps.h"
#include "clang-f16/Shader/ConstantUsers.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

using namespace llvm;

namespace f16::shader {
namespace {

/// A function that is called more than once is cleaned before it is copied. Any
/// other is moved into its caller as it is, so nothing is cleaned twice over.
class Inliner {
public:
  explicit Inliner(Context &C) : C(C) {}
  /// Lowers \p F and all that it calls, and refuses what could not be inlined.
  /// This copies nothing, so it is quick however large the result would be. It
  /// counts as a use of \p F, so a function given here keeps its body.
  Error prepare(Function &F);
  /// Leaves no calls in \p F. All functions must be prepared by now.
  Error inlineCalls(Function &F);

private:
  static constexpr unsigned MaxDepth = 1024;

  struct Facts {
    bool IsActive = false, IsClean = false;
    /// The uses that have yet to be inlined.
    unsigned Uses = 0;
    /// What inlining and the promotion of locals leave, before any folding.
    size_t LeastSize = 0;
  };

  Context &C;
  std::map<Function *, Facts> Known;
  unsigned Depth = 0;
};

} // namespace

static Function *getDefinedCallee(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

static Error refuseCall(const Instruction &Call, const Twine &Fault) {
  return makeError(
      "'" + demangle(getDefinedCallee(Call)->getName()) + "' " + Fault, Call);
}

static Error refuseSize(const Instruction &Call) {
  return refuseCall(Call, "takes the shader past " + Twine(MaxInstructions) +
                              " instructions when it is inlined");
}

/// Whether \p I is still there after inlining and the promotion of locals.
static bool survivesInlining(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return isa<Constant, GetElementPtrInst>(Pointer);
  return !isa<AllocaInst, ReturnInst>(I) && !getDefinedCallee(I);
}

Error Inliner::prepare(Function &F) {
  Facts &Own = Known[&F];
  if (Own.Uses++)
    return Error::success();
  normalize(C, F);
  if (Error E = lowerOperationCalls(F))
    return E;
  if (Error E = expandVectorIntrinsics(F))
    return E;
  if (C.Opts.Portable)
    makeHalvesPortable(C, F);

  Own.IsActive = true;
  SaveAndRestore Deeper(Depth, Depth + 1);
  Own.LeastSize = count_if(instructions(F), survivesInlining);
  for (Instruction &I : instructions(F)) {
    Function *Callee = getDefinedCallee(I);
    if (!Callee)
      continue;
    if (Known[Callee].IsActive)
      return refuseCall(I, "is recursive, which a shader cannot be");
    if (Depth > MaxDepth)
      return refuseCall(I, "is more than " + Twine(MaxDepth) + " calls deep");
    if (Error E = prepare(*Callee))
      return E;
    Own.LeastSize += Known[Callee].LeastSize;
    if (Own.LeastSize > MaxInstructions)
      return refuseSize(I);
  }
  Own.IsActive = false;
  return Error::success();
}

static void addCalls(Function &F, SmallVectorImpl<CallInst *> &Calls) {
  for (Instruction &I : instructions(F))
    if (getDefinedCallee(I))
      Calls.push_back(cast<CallInst>(&I));
}

Error Inliner::inlineCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  addCalls(F, Calls);
  if (std::exchange(Known[&F].IsClean, true) && Calls.empty())
    return Error::success();
  size_t Added = 0;
  // Inlining moves the rest of the block, which is least from the end.
  while (!Calls.empty()) {
    CallInst &Call = *Calls.pop_back_val();
    Function &Callee = *Call.getCalledFunction();
    Facts &Its = Known[&Callee];
    if (!Its.IsClean && Its.Uses == 1) {
      addCalls(Callee, Calls);
    } else {
      if (!Its.IsClean)
        if (Error E = inlineCalls(Callee))
          return E;
      Added += Callee.getInstructionCount();
      if (Added > MaxInstructions)
        return refuseSize(Call);
    }
    inlineCall(Call, /*Consume=*/!--Its.Uses);
  }
  keepWavesInLoops(F);
  promoteLocals(F);
  return Error::success();
}

/// Whether the pipeline calls \p F, rather than another shader.
static bool isStage(const Context &C, const Function &F) {
  return isEntryPoint(F) || findEntryPoint(C.Shared, F);
}

static bool isKept(const Context &C, const Function &F) {
  return !F.isDeclaration() &&
         (isStage(C, F) || (C.Opts.Library && F.hasExternalLinkage() &&
                            F.hasDefaultVisibility()));
}

static SmallVector<Function *> takeConstructors(Module &M) {
  SmallVector<Function *> Constructors;
  GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (!List || !List->hasInitializer())
    return Constructors;
  for (Value *Entry : List->getInitializer()->operands())
    if (auto *F = dyn_cast_or_null<Function>(
            cast<Constant>(Entry)->getAggregateElement(1));
        F && !F->isDeclaration() && F->arg_empty())
      Constructors.push_back(F);
  List->eraseFromParent();
  return Constructors;
}

static bool isStatic(const Value *V) {
  const auto *G = dyn_cast<GlobalVariable>(V);
  return G && G->hasInitializer() && !G->isConstant() &&
         G->getAddressSpace() != GroupSharedAddressSpace;
}

/// The static variable that \p I writes, if any.
static Value *getWrittenStatic(Instruction &I) {
  Value *Pointer = isa<StoreInst>(I)      ? I.getOperand(1)
                   : isa<MemIntrinsic>(I) ? I.getOperand(0)
                                          : nullptr;
  Value *Root = Pointer ? getAddress(Pointer, I.getDataLayout()).Root : nullptr;
  return Root && isStatic(Root) ? Root : nullptr;
}

/// The statics that must outlive a call to an exported function. The others
/// are the same at the start of every call, once the constructors have run.
static Error findLastingStatics(const Context &C, ArrayRef<Function *> Kept,
                                ArrayRef<Function *> Constructors,
                                SmallPtrSetImpl<Value *> &Lasting) {
  if (all_of(Kept, [&](Function *F) { return isStage(C, *F); }))
    return Error::success();
  SmallPtrSet<Value *, 8> Constructed;
  for (Function *F : Constructors)
    for (Instruction &I : instructions(*F))
      Constructed.insert(getWrittenStatic(I));
  for (Function *F : Kept) {
    for (Instruction &I : instructions(*F)) {
      Value *Written = getWrittenStatic(I);
      if (Written && !Constructed.contains(Written))
        Lasting.insert(Written);
      else if (Written && !isStage(C, *F))
        return makeError("an exported function cannot change a static "
                         "variable whose initialiser is not constant",
                         I);
    }
  }
  return Error::success();
}

static void localize(GlobalVariable &G) {
  expandConstantUsers(G);
  SmallDenseMap<Function *, Value *> Copies;
  SmallVector<Use *> Uses(make_pointer_range(G.uses()));
  for (Use *U : Uses) {
    auto *User = dyn_cast<Instruction>(U->getUser());
    if (!User)
      continue;
    Value *&Copy = Copies[User->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&User->getFunction()->front().front());
      Value *Local = B.CreateAlloca(G.getValueType(), nullptr, G.getName());
      B.CreateMemCpy(Local, Align(), &G, Align(),
                     G.getDataLayout().getTypeAllocSize(G.getValueType()));
      Copy = B.CreateAddrSpaceCast(Local, G.getType());
    }
    U->set(Copy);
  }
  G.setConstant(true);
  G.setLinkage(GlobalValue::InternalLinkage);
}

/// What an `out` or `inout` parameter points to, going by its accesses. Null if
/// that is not one scalar or vector.
static Type *getPointee(Argument &Parameter, bool &IsWritten) {
  const DataLayout &Layout = Parameter.getParent()->getDataLayout();
  Type *Widest = nullptr;
  for (Instruction &I : instructions(Parameter.getParent())) {
    Value *Pointer = getAccessedPointer(I);
    if (!Pointer || getAddress(Pointer, Layout).Root != &Parameter)
      continue;
    IsWritten |= !isa<LoadInst>(I);
    Type *T = getAccessedType(I);
    if (T->isAggregateType() ||
        (Widest && Widest->getScalarType() != T->getScalarType()))
      return nullptr;
    if (!Widest || T->isVectorTy())
      Widest = T;
  }
  if (!Widest || Parameter.hasPointeeInMemoryValueAttr())
    return nullptr;
  uint64_t Lanes = Parameter.getDereferenceableBytes() /
                   Layout.getTypeStoreSize(Widest->getScalarType());
  if (Lanes > 4 && Widest->getScalarType() == Widest)
    return nullptr;
  return Widest->isVectorTy() || Lanes < 2
             ? Widest
             : FixedVectorType::get(Widest, Lanes);
}

/// Lets \p F work on copies, so that it loads and stores parameters whole.
static Error copyParameters(Function &F) {
  for (Argument &Parameter : F.args()) {
    if (!Parameter.getType()->isPointerTy() || Parameter.use_empty())
      continue;
    bool IsWritten = false;
    Type *T = getPointee(Parameter, IsWritten);
    if (!T)
      return makeError(formatv("exported function '{0}' takes or returns a "
                               "struct or an array, which is not supported",
                               demangle(F.getName())),
                       *cast<Instruction>(Parameter.user_back()));
    IRBuilder<> B(&F.front().front());
    Value *Copy = B.CreateAlloca(T);
    Parameter.replaceAllUsesWith(
        B.CreateAddrSpaceCast(Copy, Parameter.getType()));
    B.CreateStore(B.CreateLoad(T, &Parameter), Copy);
    for (BasicBlock &Block : F) {
      if (!IsWritten || !isa<ReturnInst>(Block.getTerminator()))
        continue;
      B.SetInsertPoint(Block.getTerminator());
      B.CreateStore(B.CreateLoad(T, Copy), &Parameter);
    }
  }
  return Error::success();
}

static void removeOtherFunctions(Context &C) {
  SmallVector<Function *> Others;
  for (Function &F : C.M)
    if (!F.isDeclaration() && !isKept(C, F))
      Others.push_back(&F);
  for (Function *F : Others) {
    F->deleteBody();
    F->setComdat(nullptr);
  }
}

Error inlineEverything(Context &C) {
  SmallVector<Function *> Constructors = takeConstructors(C.M), Kept;
  for (Function &F : C.M)
    if (isKept(C, F))
      Kept.push_back(&F);
  // Clang's entry points call the constructors already.
  for (Function *F : Constructors)
    for (User *U : make_early_inc_range(F->users()))
      if (auto *Call = dyn_cast<CallInst>(U); Call && Call->use_empty())
        Call->eraseFromParent();

  Inliner Inline(C);
  for (Function *F : concat<Function *>(Constructors, Kept))
    if (Error E = Inline.prepare(*F))
      return E;
  for (Function *F : concat<Function *>(Constructors, Kept))
    if (Error E = Inline.inlineCalls(*F))
      return E;
  SmallPtrSet<Value *, 8> Lasting;
  if (Error E = findLastingStatics(C, Kept, Constructors, Lasting))
    return E;

  for (Function *F : Kept) {
    IRBuilder<> B(&F->front(), F->front().getFirstNonPHIOrDbgOrAlloca());
    for (Function *Constructor : Constructors) {
      B.CreateCall(Constructor);
      cantFail(Inline.prepare(*Constructor));
    }
    if (Error E = Inline.inlineCalls(*F))
      return E;
    if (Error E = copyParameters(*F))
      return E;
  }
  removeOtherFunctions(C);
  for (GlobalVariable &G : C.M.globals())
    if (isStatic(&G) && !Lasting.contains(&G))
      localize(G);
  return Error::success();
}

} // namespace f16::shader
