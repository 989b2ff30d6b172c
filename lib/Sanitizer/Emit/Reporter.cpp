//===- Reporter.cpp - From a failed check to the runtime ------------------===//
//
// The layouts and signatures here are those of Runtime/host.c and device.c.
//
//===----------------------------------------------------------------------===//

#include "Reporter.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

void keepFromOtherSanitizers(GlobalVariable &Variable) {
  GlobalValue::SanitizerMetadata Unchecked;
  Unchecked.NoAddress = Unchecked.NoHWAddress = true;
  Variable.setSanitizerMetadata(Unchecked);
}

Value *indexOfPlace(IRBuilderBase &B, Value *Context) {
  return (Int(B, Context) & context::Place) >> context::PlaceShift;
}

} // namespace

Instruction *enterIf(IRBuilderBase &B, Value *Condition) {
  Instruction *Next = &*B.GetInsertPoint();
  const DebugLoc Where = B.getCurrentDebugLocation();
  // Were it any rarer, the back end would not care what it spills there.
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      Condition, Next, /*Unreachable=*/false,
      MDBuilder(B.getContext()).createBranchWeights(1, 200)));
  B.SetCurrentDebugLocation(Where);
  return Next;
}

GlobalVariable *Reporter::makeGlobal(Constant *Value, const Twine &Name,
                                     bool IsConstant) {
  auto *Variable =
      new GlobalVariable(M, Value->getType(), IsConstant,
                         GlobalValue::PrivateLinkage, Value, "f16san." + Name);
  keepFromOtherSanitizers(*Variable);
  return Variable;
}

Constant *Reporter::string(StringRef Text) {
  Constant *&Known = Strings[Text];
  if (!Known)
    Known = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        makeGlobal(ConstantDataArray::getString(M.getContext(), Text), "text",
                   /*IsConstant=*/true),
        PointerType::getUnqual(M.getContext()));
  return Known;
}

IntegerType *Reporter::counterType() const {
  return M.getTargetTriple().isGPU()
             ? Type::getInt32Ty(M.getContext())
             : M.getDataLayout().getIntPtrType(M.getContext());
}

Value *Reporter::counter(IRBuilderBase &B, Value *Context, Check Which) {
  auto *Row = ArrayType::get(counterType(), NumChecks);
  if (!Counters) {
    Counters = makeGlobal(
        Constant::getNullValue(ArrayType::get(Row, All.Places.size())),
        "counters", /*IsConstant=*/false);
    Counters->setAlignment(Align(counterType()->getBitWidth() / 8));
  }
  return B.CreateInBoundsGEP(Row, Counters,
                             {indexOfPlace(B, Context), B.getInt32(Which)});
}

Value *Reporter::loadCounter(IRBuilderBase &B, Value *Counter) const {
  LoadInst *Load = B.CreateAlignedLoad(counterType(), Counter,
                                       Counters->getAlign().valueOrOne());
  // Older GPUs have no atomic load, and a stale zero does no harm there.
  if (!M.getTargetTriple().isGPU())
    Load->setAtomic(AtomicOrdering::Monotonic);
  return Load;
}

Value *Reporter::place(IRBuilderBase &B, Value *Context) {
  auto *Row = StructType::get(B.getPtrTy(), B.getInt32Ty(), B.getInt32Ty());
  if (!Places) {
    auto Rows = map_to_vector(All.Places, [&](const SourcePlace &P) {
      return ConstantStruct::get(Row, string(P.File), B.getInt32(P.Line),
                                 B.getInt32(P.Column));
    });
    Places =
        makeGlobal(ConstantArray::get(ArrayType::get(Row, Rows.size()), Rows),
                   "places", /*IsConstant=*/true);
  }
  return B.CreateInBoundsGEP(Row, Places, indexOfPlace(B, Context));
}

Value *Reporter::kernel(IRBuilderBase &B, Value *Context) {
  if (!Kernels) {
    auto Rows = map_to_vector(All.Kernels,
                              [&](StringRef Name) { return string(Name); });
    Kernels = makeGlobal(
        ConstantArray::get(ArrayType::get(B.getPtrTy(), Rows.size()), Rows),
        "kernels", /*IsConstant=*/true);
  }
  Value *Index = Int(B, Context) >> context::KernelShift;
  return B.CreateLoad(B.getPtrTy(),
                      B.CreateInBoundsGEP(B.getPtrTy(), Kernels, Index));
}

void Reporter::callRuntime(IRBuilderBase &B, StringRef Name,
                           ArrayRef<Value *> Args) {
  CallsRuntime = true;
  // Only pointers, words and doubles, which no ABI extends.
  auto Passed = map_to_vector(Args, [&](Value *V) {
    if (V->getType()->isDoubleTy())
      return V;
    return V->getType()->isPointerTy()
               ? B.CreateAddrSpaceCast(V, B.getPtrTy())
               : B.CreateZExtOrTrunc(V, B.getIntPtrTy(M.getDataLayout()));
  });
  auto *Type = FunctionType::get(
      B.getVoidTy(),
      map_to_vector(Passed, [](Value *V) { return V->getType(); }),
      /*isVarArg=*/false);
  B.CreateCall(M.getOrInsertFunction(Name, Type), Passed)->setDoesNotThrow();
}

void Reporter::report(IRBuilderBase &B, const Event &E, Check Which,
                      Value *Context) {
  const Request &Wanted = All.Opts.Wanted;
  if (Wanted.Traps & only(Which)) {
    B.CreateIntrinsic(Intrinsic::trap, {});
    return;
  }
  const bool IsGPU = M.getTargetTriple().isGPU();
  Value *Counter = counter(B, Context, Which);
  // No one reads a GPU's counts, and a million threads would queue for them.
  if (IsGPU)
    enterIf(B, B.CreateIsNull(loadCounter(B, Counter)));
  enterIf(B, B.CreateIsNull(B.CreateAtomicRMW(
                 IsGPU ? AtomicRMWInst::Xchg : AtomicRMWInst::Add, Counter,
                 ConstantInt::get(counterType(), 1), Counters->getAlign(),
                 AtomicOrdering::Monotonic,
                 B.getContext().getOrInsertSyncScopeID(
                     !IsGPU                          ? ""
                     : M.getTargetTriple().isNVPTX() ? "device"
                                                     : "agent"))));

  const Event::Message Message = E.describe(B, Which);
  F16_ASSERT(Message.Doubles.size() <= MostOperands + 1, "the values fit");
  SmallVector<Value *, 16> Args = {place(B, Context)};
  const bool Halts = Wanted.Halts & only(Which);
  if (IsGPU)
    Args.append({kernel(B, Context),
                 string("%s:%u:%u: runtime error: " + Message.Format +
                        ", in %s, block (%u,%u,%u), thread (%u,%u,%u)\n"),
                 B.getInt32(Message.Doubles.size())});
  else
    Args.append({string(CheckNames[Which]), Counter, string(Message.Format),
                 B.getInt32(Halts)});
  Args.append(Message.Doubles);
  Args.append(MostOperands + 1 - Message.Doubles.size(),
              ConstantFP::getZero(B.getDoubleTy()));
  callRuntime(B, "__f16san_report", Args);
  if (IsGPU && Halts)
    B.CreateIntrinsic(Intrinsic::trap, {});
}

Function *Reporter::defineInspector(const Event &E, const Function &Like) {
  LLVMContext &C = M.getContext();
  SmallVector<Type *> Parameters = {Type::getInt64Ty(C), Type::getInt16Ty(C)};
  for (const Number &Operand : E.Computed.Operands)
    Parameters.push_back(Operand.V->getType());
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(C), Parameters, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, M.getDataLayout().getProgramAddressSpace(),
      "f16san.inspect", &M);
  for (Attribute::AttrKind Kind :
       {Attribute::NoInline, Attribute::NoUnwind, Attribute::OptimizeForSize})
    F->addFnAttr(Kind);
  // A GPU's functions all have the same. A CPU's callers may differ in theirs.
  for (StringRef Name : {"target-cpu", "target-features"})
    if (M.getTargetTriple().isGPU() && Like.hasFnAttribute(Name))
      F->addFnAttr(Like.getFnAttribute(Name));

  Event Passed = E;
  Passed.Result.V = F->getArg(1);
  for (auto [Index, Operand] : enumerate(Passed.Computed.Operands))
    Operand.V = F->getArg(Index + 2);
  IRBuilder<> B(BasicBlock::Create(C, "", F));
  B.SetInsertPoint(B.CreateRetVoid());
  for (Check Which : Checks) {
    if (!(E.Kind.Looks & only(Which)))
      continue;
    Int IsEnabled = (Int(B, F->getArg(0)) & only(Which)) == 0;
    Instruction *Next = enterIf(B, Passed.fails(B, Which) & IsEnabled);
    report(B, Passed, Which, F->getArg(0));
    B.SetInsertPoint(Next);
  }
  return F;
}

void Reporter::inspect(IRBuilderBase &B, const Event &E, Value *Context) {
  Function *&Inspector = Inspectors[&E.Kind];
  if (!Inspector)
    Inspector = defineInspector(E, *B.GetInsertBlock()->getParent());
  SmallVector<Value *> Args = {Context, E.Result.V};
  for (const Number &Operand : E.Computed.Operands)
    Args.push_back(Operand.V);
  B.CreateCall(Inspector, Args);
}

void Reporter::linkRuntime() {
  std::unique_ptr<Module> Runtime =
      CallsRuntime ? All.Opts.MakeRuntime(M.getContext()) : nullptr;
  if (!Runtime)
    return;
  // The program's flags hold.
  for (NamedMDNode &Node : make_early_inc_range(Runtime->named_metadata()))
    Node.eraseFromParent();
  removeFromUsedLists(*Runtime, [](Constant *) { return true; });
  const Triple &Target = M.getTargetTriple();
  // The linker keeps one copy for each program or shared library.
  Comdat *Group = Target.isOSBinFormatELF() && !Target.isGPU()
                      ? Runtime->getOrInsertComdat("__f16san_report")
                      : nullptr;
  SmallVector<std::string> Entries;
  for (GlobalObject &Object : Runtime->global_objects()) {
    if (Object.isDeclaration())
      continue;
    auto *Variable = dyn_cast<GlobalVariable>(&Object);
    if (Variable)
      keepFromOtherSanitizers(*Variable);
    // A constant may yet be merged with the program's, and must then stay.
    if (!Variable || !Variable->isConstant())
      Object.setComdat(Group);
    if (!Object.hasLocalLinkage())
      Entries.push_back(Object.getName().str());
  }
  if (Linker::linkModules(M, std::move(Runtime)))
    return;
  for (StringRef Name : Entries) {
    auto &Entry = *cast<GlobalObject>(M.getNamedValue(Name));
    if (Target.isGPU()) {
      Entry.setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    Entry.setLinkage(GlobalValue::WeakODRLinkage);
    Entry.setVisibility(GlobalValue::HiddenVisibility);
    if (!Group && Target.supportsCOMDAT())
      Entry.setComdat(M.getOrInsertComdat(Name));
  }
}

} // namespace f16::sanitizer
