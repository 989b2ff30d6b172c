//===- Contexts.cpp - Telling library code whom it works for --------------===//
//
//   user:     call @add(%a, %b)            call @add(%a, %b, i64 <user's line>)
//   library:  define @add(%a, %b)    =>    define internal @add(%a, %b, i64 %c)
//               check(<own line>, ...)       check(%c, ...)
//
// An argument works at -O0 and on a GPU, and is a constant once it is inlined.
// A call that cannot be seen, such as a virtual one, gets the library's line.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

bool isKernel(const Function &F) { return F.hasKernelCallingConv(); }

std::string describeKernel(const Function &F) {
  // A template's arguments can fill pages.
  constexpr size_t Longest = 200;
  std::string Name = F.getName().str();
  if (ItaniumPartialDemangler Reader; !Reader.partialDemangle(Name.c_str()))
    if (const std::unique_ptr<char, decltype(&free)> Plain{
            Reader.getFunctionName(nullptr, nullptr), free})
      Name = Plain.get();
  if (Name.size() > Longest)
    Name.replace(Longest, std::string::npos, "...");
  return "kernel '" + Name + "'";
}

bool canTakeContext(const Function &F) {
  if (F.isInterposable() || F.isVarArg() || isKernel(F) ||
      F.isPresplitCoroutine() || F.hasFnAttribute(Attribute::Naked) ||
      any_of(F.args(), [](const Argument &A) {
        return A.hasInAllocaAttr() || A.hasPreallocatedAttr();
      }))
    return false;
  return none_of(F, [](const BasicBlock &Block) {
    return Block.hasAddressTaken() || Block.getTerminatingMustTailCall();
  });
}

SmallVector<CallBase *> directCallsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction() &&
        !Call->isMustTailCall())
      Calls.push_back(Call);
  return Calls;
}

/// A function that was called "const" now has an effect.
void forgetPurity(Function &F) {
  F.removeFnAttr(Attribute::Memory);
  F.removeFnAttr(Attribute::Speculatable);
  for (CallBase *Call : directCallsOf(F))
    Call->removeFnAttr(Attribute::Memory);
}

/// A new function with the body of \p F, and a last argument for the context.
Function *moveBody(Function &F) {
  SmallVector<Type *> Parameters(F.getFunctionType()->params());
  Parameters.push_back(Type::getInt64Ty(F.getContext()));
  Function *New = Function::Create(
      FunctionType::get(F.getReturnType(), Parameters, /*isVarArg=*/false),
      F.getLinkage(), F.getAddressSpace(), F.getName() + ".f16san");
  F.getParent()->getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->setDLLStorageClass(GlobalValue::DefaultStorageClass);
  New->setLinkage(GlobalValue::InternalLinkage);
  New->setSubprogram(F.getSubprogram());
  F.setSubprogram(nullptr);
  New->splice(New->end(), &F);
  for (auto [From, To] : zip_first(F.args(), New->args())) {
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  return New;
}

void redirect(CallBase &Call, Function &To, Value *Context) {
  SmallVector<Value *> Args(Call.args());
  Args.push_back(Context);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    New = InvokeInst::Create(&To, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), Args, Bundles, "",
                             Call.getIterator());
  else
    New = CallInst::Create(&To, Args, Bundles, "", Call.getIterator());
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(Call.getAttributes());
  New->copyMetadata(Call);
  New->copyIRFlags(&Call);
  // A context that varied from one iteration to the next would keep a loop
  // scalar.
  New->setCannotMerge();
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

/// Erases \p Old, which has lost its body, or has it call \p New.
void retire(Function &Old, Function &New) {
  if (Old.use_empty() && Old.isDiscardableIfUnused()) {
    New.takeName(&Old);
    return Old.eraseFromParent();
  }
  IRBuilder<> B(BasicBlock::Create(Old.getContext(), "", &Old));
  SmallVector<Value *> Args(make_pointer_range(Old.args()));
  Args.push_back(B.getInt64(0));
  CallInst *Call = B.CreateCall(&New, Args);
  Call->setCallingConv(New.getCallingConv());
  Call->setAttributes(Old.getAttributes().removeFnAttributes(B.getContext()));
  if (Old.hasFnAttribute(Attribute::StrictFP))
    Call->addFnAttr(Attribute::StrictFP);
  Call->getType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(Call);
}

class Contexts {
public:
  explicit Contexts(Tables &All) : All(All) {}

  /// Notes that the last argument of \p F is its context.
  void add(Function &F) { Incoming[&F] = F.getArg(F.arg_size() - 1); }

  /// The context for \p I, whose own place is \p Place. Library code has that
  /// only as a last resort.
  Value *at(Instruction &I, uint64_t Place) {
    Function &F = *I.getFunction();
    IRBuilder<> B(&I);
    const uint64_t Disabled = getDisabled(F);
    Int Context(B, incoming(F));
    if (!isLibraryCode(F))
      return (Context & context::Kernel) | (Place | Disabled);
    if (Disabled)
      Context = Context | Disabled;
    return Place ? ((Context & context::Place) == 0)
                       .choose(Context | Place, Context)
                 : Context;
  }

private:
  Value *incoming(Function &F) {
    Value *&Known = Incoming[&F];
    if (Known)
      return Known;
    uint64_t Kernel = 0;
    if (isKernel(F)) {
      Kernel = All.Kernels.size();
      All.Kernels.push_back(describeKernel(F));
    }
    return Known = ConstantInt::get(Type::getInt64Ty(F.getContext()),
                                    Kernel << context::KernelShift);
  }

  Tables &All;
  DenseMap<Function *, Value *> Incoming;
};

} // namespace

void passContexts(Module &M, Tables &All) {
  SmallVector<CallInst *> Checks;
  SetVector<Function *> Reached;
  for (Function &F : M)
    for (CallInst *Check : CheckCall::findAll(F)) {
      Checks.push_back(Check);
      Reached.insert(&F);
    }
  SmallVector<Function *> Takers;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Function &F = *Reached[Next];
    forgetPurity(F);
    if (!(isLibraryCode(F) || M.getTargetTriple().isGPU()) ||
        !canTakeContext(F))
      continue;
    Takers.push_back(&F);
    for (CallBase *Call : directCallsOf(F))
      Reached.insert(Call->getFunction());
  }

  Contexts Known(All);
  SmallVector<Function *> Bodies;
  for (Function *F : Takers)
    Known.add(*Bodies.emplace_back(moveBody(*F)));
  for (CallInst *Check : Checks) {
    Use &Context = Check->getArgOperandUse(CheckCall::Context);
    Context = Known.at(*Check, cast<ConstantInt>(Context)->getZExtValue());
  }
  for (auto [F, Body] : zip(Takers, Bodies))
    for (CallBase *Call : directCallsOf(*F)) {
      const Function &Caller = *Call->getFunction();
      // Of a library's lines, the innermost tells most.
      const bool HasBetterLine = isLibraryCode(Caller) && Body->getSubprogram();
      redirect(*Call, *Body,
               Known.at(*Call, HasBetterLine
                                   ? 0
                                   : All.placeOf(Call->getDebugLoc(), Caller)));
    }
  for (auto [F, Body] : zip(Takers, Bodies))
    retire(*F, *Body);
}

} // namespace f16::sanitizer
