//===- Dispatch.cpp - A second version for AVX2 and F16C ------------------===//
//
//   before the loop passes   f is retargeted to AVX2, and f.baseline keeps a
//   copy after them               f's body moves to f.avx2, and f chooses
//   between them
//
// Few processors run the baseline, so it is kept small: its conversions are
// calls and its loops stay scalar. But where a sum may be reordered, it is
// instead a copy of the vectorised body, so that both versions add in the same
// order.
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "CPUCheck.h"
#include "Loops.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// Attributes: the features that a retargeted function had, the name of its
/// baseline, and the mark on that.
constexpr StringLiteral OwnFeatures = "f16-own-features",
                        Baseline = "f16-baseline",
                        IsBaseline = "f16-is-baseline";

StringRef featuresOf(const Function &F) {
  return F.getFnAttribute("target-features").getValueAsString();
}

/// As -mno-avx2 does, or -march=native on a processor without it.
bool rulesOutAVX2(const Function &F) {
  return any_of(split(featuresOf(F), ','), [](StringRef Feature) {
    return Feature.starts_with("-sse")
               ? Feature != "-sse4a"
               : is_contained({"-ssse3", "-avx", "-avx2", "-f16c"}, Feature);
  });
}

/// With AVX, such a vector is passed in another register.
bool isWide(Type *T) {
  return (T->isVectorTy() && T->getPrimitiveSizeInBits() > 128) ||
         any_of(T->subtypes(), isWide);
}

/// Whether \p I would do just the same in a copy of its function, for AVX2.
bool canBeCopied(const Instruction &I, const TargetLibraryInfo &Library) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || isSanitizerCheck(I))
    return true;
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Assembly->getAsmString().empty() && !isa<CallBrInst>(Call);
  if (Call->cannotDuplicate() || Call->isMustTailCall() ||
      is_contained({Intrinsic::returnaddress, Intrinsic::addressofreturnaddress,
                    Intrinsic::frameaddress, Intrinsic::localescape},
                   Call->getIntrinsicID()))
    return false;
  // A vector library's functions differ from width to width.
  const Function *Callee = Call->getCalledFunction();
  if (Call->hasFnAttr("vector-function-abi-variant") ||
      (Callee && Library.isFunctionVectorizable(Callee->getName())))
    return false;
  return Call->getIntrinsicID() ||
         (!isWide(Call->getType()) &&
          none_of(Call->args(), [](Value *V) { return isWide(V->getType()); }));
}

bool canBeCopied(Function &F, Context &C) {
  const auto &Library = C.Analyses->getResult<TargetLibraryAnalysis>(F);
  return !F.isVarArg() && !isWide(F.getFunctionType()) &&
         !F.hasAvailableExternallyLinkage() &&
         is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         none_of(std::array{Attribute::NoImplicitFloat, Attribute::StrictFP,
                            Attribute::Naked},
                 [&](Attribute::AttrKind Kind) {
                   return F.hasFnAttribute(Kind);
                 }) &&
         none_of(F,
                 [](BasicBlock &Block) { return Block.hasAddressTaken(); }) &&
         all_of(instructions(F),
                [&](Instruction &I) { return canBeCopied(I, Library); });
}

/// Whether the loop passes may change the order in which \p L rounds.
bool mayReorder(const Loop &L) {
  return pragmaAllowsReordering(L) || anyIn(L, [](Instruction &I) {
           return isa<FPMathOperator>(I) && I.hasAllowReassoc();
         });
}

/// How many significant bits the float \p V has, if so few that a product of
/// two such values is in range.
unsigned significantBits(Value *V) {
  Value *Source = nullptr;
  if (match(V, m_FNeg(m_Value(Source))))
    return significantBits(Source);
  if (match(V, m_FPExt(m_Value(Source))) && holds(Source->getType(), Half))
    return Half.Fraction + 1;
  if (isa<SIToFPInst, UIToFPInst>(V))
    return cast<Instruction>(V)
        ->getOperand(0)
        ->getType()
        ->getScalarSizeInBits();
  return UINT16_MAX;
}

/// The baseline has no fused multiply-add, so the other version may use one
/// only where the product is exact.
void forbidContraction(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<FPMathOperator>(I))
      I.setHasAllowContract(false);
    Value *X = nullptr, *Y = nullptr, *Z = nullptr;
    if (!match(&I, m_Intrinsic<Intrinsic::fmuladd>(m_Value(X), m_Value(Y),
                                                   m_Value(Z))) ||
        (!Format::of(I.getType()) &&
         significantBits(X) + significantBits(Y) <= 24))
      continue;
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(B.CreateFAddFMF(B.CreateFMulFMF(X, Y, &I), Z, &I));
    I.eraseFromParent();
  }
}

/// A copy of \p F that only \p F will call. Copies of an inline function from
/// several files are merged, as it is itself.
Function *makeVersion(Function &F, StringRef Suffix) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + Suffix);
  Copy->setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Copy->removeFnAttr(Attribute::AlwaysInline);
  Copy->removeFnAttr(OwnFeatures);
  Copy->removeFnAttr(Baseline);
  Copy->setComdat(nullptr);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  if (F.hasComdat() && (F.hasLinkOnceODRLinkage() || F.hasWeakODRLinkage())) {
    Copy->setLinkage(GlobalValue::LinkOnceODRLinkage);
    Copy->setVisibility(GlobalValue::HiddenVisibility);
    Copy->setComdat(F.getParent()->getOrInsertComdat(Copy->getName()));
  }
  return Copy;
}

void makeSmallBaseline(Function &F, Context &C) {
  Function *Copy = makeVersion(F, ".baseline");
  Copy->addFnAttr(IsBaseline);
  F.addFnAttr(Baseline, Copy->getName());
  // The widening of a bfloat is the one operation that is short without F16C.
  auto IsLong = [](Instruction &I) {
    return is16BitWork(I) && !isBFloatWidening(&I);
  };
  LoopInfo Loops{DominatorTree(*Copy)};
  for (Loop *L : Loops.getLoopsInPreorder())
    if (anyIn(*L, IsLong))
      leaveAsItIs(*L);
  // No step runs on it before the vectoriser.
  dropGuards(*Copy, C);
  hideWidenings(*Copy, C);
}

/// Replaces the body of \p F by a choice between its versions.
void makeChooser(Function &F, Function &Fast, Function &Slow) {
  for (BasicBlock &Block : F)
    Block.dropAllReferences();
  while (!F.empty())
    F.front().eraseFromParent();
  F.setPersonalityFn(nullptr);
  F.setMemoryEffects(MemoryEffects::unknown());

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Scope->getLine(), 0, Scope));
  auto Forward = [&](Function &Version) {
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
    CallInst *Call = B.CreateCall(
        &Version, to_vector_of<Value *>(make_pointer_range(F.args())));
    Call->setCallingConv(F.getCallingConv());
    Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
    Call->setTailCall(!F.getAttributes().hasAttrSomewhere(Attribute::ByVal));
    // A linker that inlined the baseline would put its frame in every call.
    Call->setIsNoInline();
    Call->getType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(Call);
    return Call->getParent();
  };
  BasicBlock *WithAVX2 = Forward(Fast);
  branchOnAVX2(B, WithAVX2, Forward(Slow));
}

} // namespace

bool isBaseline(const Function &F) { return F.hasFnAttribute(IsBaseline); }

bool willBeBaselineToo(const Function &F) {
  return F.hasFnAttribute(OwnFeatures) && !F.hasFnAttribute(Baseline);
}

bool retargetForDispatch(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!C.options().Dispatches || !F.getParent()->getTargetTriple().isX86_64() ||
      C.Level.getSpeedupLevel() < 2 || F.hasOptSize() || F.hasOptNone() ||
      !T.hasPlainFloat() || (T.has("avx2") && T.has("f16c")) || rulesOutAVX2(F))
    return false;
  SmallVector<Loop *, 4> Loops =
      C.Analyses->getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (none_of(
          Loops,
          [](Loop *L) { return L->isOutermost() && anyIn(*L, is16BitWork); }) ||
      !canBeCopied(F, C))
    return false;

  if (none_of(Loops, [](Loop *L) { return mayReorder(*L); }))
    makeSmallBaseline(F, C);
  std::string Features = featuresOf(F).str();
  F.addFnAttr(OwnFeatures, Features);
  Features += Features.empty() ? "+avx2,+f16c" : ",+avx2,+f16c";
  // Under -ffp-contract=fast the back end would fuse whatever it is told.
  if (!T.hasFloatFMA() && !C.options().FusesFreely &&
      !is_contained(split(featuresOf(F), ','), "-fma")) {
    Features += ",+fma";
    forbidContraction(F);
  }
  F.addFnAttr("target-features", Features);
  return true;
}

bool splitVersions(Module &M, Context &) {
  SmallVector<Function *> Retargeted;
  for (Function &F : M)
    if (F.hasFnAttribute(OwnFeatures))
      Retargeted.push_back(&F);
  for (Function *F : Retargeted) {
    Function *Fast = makeVersion(*F, ".avx2");
    F->addFnAttr("target-features",
                 F->getFnAttribute(OwnFeatures).getValueAsString());
    Function *Slow =
        willBeBaselineToo(*F)
            ? makeVersion(*F, ".baseline")
            : M.getFunction(F->getFnAttribute(Baseline).getValueAsString());
    F16_ASSERT(Slow, "no pass between the steps deletes a baseline");
    Slow->addFnAttr(IsBaseline);
    F->removeFnAttr(OwnFeatures);
    F->removeFnAttr(Baseline);
    makeChooser(*F, *Fast, *Slow);
  }
  return !Retargeted.empty();
}

} // namespace f16::lowering
