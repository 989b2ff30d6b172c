//===- Checks.cpp - A check, until it is expanded -------------------------===//

#include "Checks.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// As the command line named it. Clang splits a full path that is not below the
/// working directory.
std::string pathOf(const DIScope &Scope, const DISubprogram &In) {
  SmallString<128> Path = Scope.getFilename();
  if (In.getUnit() && Scope.getDirectory() != In.getUnit()->getDirectory())
    sys::path::make_absolute(Scope.getDirectory(), Path);
  return Path.str().str();
}

} // namespace

uint64_t Tables::placeOf(const DebugLoc &Where, const Function &F) {
  const DISubprogram *In = F.getSubprogram();
  if (!In)
    return 0;
  SourcePlace Place = Where && Where.getLine()
                          ? SourcePlace{pathOf(*Where->getScope(), *In),
                                        Where.getLine(), Where.getCol()}
                          : SourcePlace{pathOf(*In, *In), In->getLine()};
  auto [Known, IsNew] = KnownPlaces.try_emplace(
      formatv("{0}:{1}:{2}", Place.File, Place.Line, Place.Column).str(),
      Places.size());
  if (IsNew)
    Places.push_back(std::move(Place));
  return uint64_t(Known->second) << context::PlaceShift;
}

unsigned Tables::indexOf(CheckKind Kind) {
  std::string Key = formatv("{0} {1} {2} {3} {4}", Kind.Looks, int(Kind.Result),
                            Kind.TypeName, Kind.Sum, Kind.Computes.text());
  raw_string_ostream OS(Key);
  for (Number &Operand : Kind.Computes.Operands) {
    OS << ' ' << int(Operand.Kind) << *Operand.V->getType()->getScalarType();
    Operand = {nullptr, Operand.Kind};
  }
  auto [Known, IsNew] = KnownKinds.try_emplace(Key, Kinds.size());
  if (IsNew)
    Kinds.push_back(std::move(Kind));
  return Known->second;
}

bool CheckCall::is(const Value &V) { return isSanitizerCheck(V); }

SmallVector<CallInst *> CheckCall::findAll(Function &F) {
  SmallVector<CallInst *> Found;
  for (Instruction &I : instructions(F))
    if (is(I))
      Found.push_back(cast<CallInst>(&I));
  return Found;
}

Function *CheckCall::declare(Module &M, FunctionType *Type) {
  std::string Name = SanitizerCheckPrefix.str();
  raw_string_ostream OS(Name);
  for (llvm::Type *Parameter : drop_begin(Type->params(), Result)) {
    OS << '.' << *Parameter->getScalarType();
    if (const auto *Vector = dyn_cast<FixedVectorType>(Parameter))
      OS << 'x' << Vector->getNumElements();
  }
  auto *F = cast<Function>(M.getOrInsertFunction(Name, Type).getCallee());
  F->setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  // Merged, two calls would not have a constant kind.
  for (Attribute::AttrKind Kind :
       {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoSync,
        Attribute::NoFree, Attribute::NoMerge})
    F->addFnAttr(Kind);
  return F;
}

static CallInst *callWith(IRBuilderBase &B, ArrayRef<Value *> Args) {
  auto *Type = FunctionType::get(
      B.getVoidTy(), map_to_vector(Args, [](Value *V) { return V->getType(); }),
      /*isVarArg=*/false);
  return B.CreateCall(
      CheckCall::declare(*B.GetInsertBlock()->getModule(), Type), Args);
}

CallInst *CheckCall::create(IRBuilderBase &B, Tables &All,
                            const CheckKind &Kind, Value *Context,
                            Value *Result) {
  SmallVector<Value *, 8> Args = {B.getInt32(All.indexOf(Kind)), Context,
                                  Result};
  for (const Number &Operand : Kind.Computes.Operands)
    Args.push_back(Operand.V);
  return callWith(B, Args);
}

static void replaceArguments(CallInst &Call,
                             function_ref<Value *(IRBuilder<> &, Value *)> By) {
  IRBuilder<> B(&Call);
  B.setIsFPConstrained(Call.isStrictFP());
  callWith(B, map_to_vector(Call.args(), [&](Value *V) { return By(B, V); }));
  Call.eraseFromParent();
}

void CheckCall::passFloats(CallInst &Call) {
  replaceArguments(Call, [](IRBuilder<> &, Value *V) {
    auto *Cast = dyn_cast<BitCastInst>(V);
    return Cast && numerics::Format::of(Cast->getSrcTy()) &&
                   Cast->getType()->isIntOrIntVectorTy(16)
               ? Cast->getOperand(0)
               : V;
  });
}

void CheckCall::passBits(CallInst &Call) {
  replaceArguments(Call,
                   [](IRBuilder<> &B, Value *V) { return Number::of(B, V).V; });
}

CheckCall::CheckCall(CallInst &Call, const Tables &All)
    : Call(Call),
      Kind(All.Kinds.at(
          cast<ConstantInt>(Call.getArgOperand(KindIndex))->getZExtValue())) {}

Formula CheckCall::formula() const {
  Formula Bound = Kind.Computes;
  for (auto [Index, Operand] : enumerate(Bound.Operands))
    Operand.V = Call.getArgOperand(FirstOperand + Index);
  return Bound;
}

Value *CheckCall::mask() const {
  const unsigned Index = FirstOperand + Kind.Computes.Operands.size();
  return Index < Call.arg_size() ? Call.getArgOperand(Index) : nullptr;
}

CheckSet CheckCall::looks() const {
  return Kind.Looks &
         ~computeKnownBits(context(), Call.getDataLayout()).One.getZExtValue();
}

void CheckCall::erase() const {
  SmallVector<WeakTrackingVH> Args;
  for (Value *Arg : Call.args())
    if (isa<Instruction>(Arg))
      Args.emplace_back(Arg);
  Call.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Args);
}

} // namespace f16::sanitizer
