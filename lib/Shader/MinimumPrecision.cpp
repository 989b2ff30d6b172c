//===- MinimumPrecision.cpp - 16-bit values in 32-bit types ---------------===//
//
// The upper half of a widened integer may hold anything: a driver that works in
// 16 bits fills it one way, and one that works in 32 another. So it is set just
// before each instruction that reads it.
//
//===----------------------------------------------------------------------===//

#include "MinimumPrecision.h"
#include "DataTypes.h"
#include "clang-f16/Numerics/Floats.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include <map>

using namespace llvm;

namespace f16::shader {

/// Metadata on instructions and variables, and an attribute in signatures.
constexpr StringLiteral RelaxedMark = "f16.relaxed";

bool isRelaxed(const Value &V) {
  if (const auto *I = dyn_cast<Instruction>(&V))
    return I->hasMetadataOtherThanDebugLoc() && I->getMetadata(RelaxedMark);
  if (const auto *Parameter = dyn_cast<Argument>(&V))
    return Parameter->getAttributes().hasAttribute(RelaxedMark);
  if (const auto *F = dyn_cast<Function>(&V))
    return F->getAttributes().hasRetAttr(RelaxedMark);
  return cast<GlobalVariable>(V).hasMetadata(RelaxedMark);
}

bool has16BitScalar(const Type *T) {
  return T->isHalfTy() || T->isIntegerTy(16) ||
         any_of(T->subtypes(), has16BitScalar);
}

static Type *widen(Type *T) {
  if (!has16BitScalar(T))
    return T;
  LLVMContext &C = T->getContext();
  SmallVector<Type *> Inner(map_range(T->subtypes(), widen));
  if (T->isArrayTy())
    return ArrayType::get(Inner.front(), T->getArrayNumElements());
  if (T->isStructTy())
    return StructType::get(C, Inner);
  if (T->isFunctionTy())
    return FunctionType::get(Inner.front(), ArrayRef(Inner).drop_front(),
                             false);
  return T->getWithNewType(T->isFPOrFPVectorTy() ? Type::getFloatTy(C)
                                                 : Type::getInt32Ty(C));
}

static Constant *widenConstant(Constant *C) {
  Type *T = widen(C->getType());
  if (isa<UndefValue>(C))
    return UndefValue::get(T);
  if (C->isNullValue())
    return Constant::getNullValue(T);
  if (auto *Number = dyn_cast<ConstantInt>(C))
    return ConstantInt::get(T, Number->getZExtValue());
  if (auto *Number = dyn_cast<ConstantFP>(C))
    return ConstantFP::get(T, Number->getValue().convertToDouble());
  SmallVector<Constant *> Elements;
  while (Constant *Element = C->getAggregateElement(Elements.size()))
    Elements.push_back(widenConstant(Element));
  return T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Elements)
                        : ConstantVector::get(Elements);
}

namespace {

/// An instruction that has to do with 16 bits, as it was before any type
/// changed.
struct Original {
  Instruction *I;
  Type *Result, *Overload;
  SmallVector<Type *, 4> Operands;
};

/// How an instruction reads the upper half of an integer operand.
enum class Extension { None, Zero, Sign };

class Widener {
public:
  Widener(Module &M, const Interface &Shared, bool Exact)
      : M(M), Shared(Shared), Exact(Exact), B(M.getContext()) {}
  void run();

private:
  void widenSignature(Function &F);
  void changeTypes(Instruction &I);
  Extension getExtension(const Use &Operand) const;
  Value *extend(Value *V, bool Signed);
  Value *rewriteCast(CastInst &Cast, const Original &Was);
  Value *rewriteOperation(Op O, CallInst &Call, const Original &Was);
  void rewrite(const Original &Was);
  void mark(Value &V);
  void round(Value &V, Instruction &Before);

  Module &M;
  const Interface &Shared;
  bool Exact;
  IRBuilder<> B;
  std::map<std::pair<Value *, bool>, Value *> Extended;
  SmallVector<Instruction *> Replaced;
};

} // namespace

void Widener::mark(Value &V) {
  if (Exact)
    return;
  MDNode *Empty = MDNode::get(M.getContext(), {});
  Attribute Mark = Attribute::get(M.getContext(), RelaxedMark);
  if (auto *I = dyn_cast<Instruction>(&V))
    I->setMetadata(RelaxedMark, Empty);
  else if (auto *Parameter = dyn_cast<Argument>(&V))
    Parameter->addAttr(Mark);
  else if (auto *F = dyn_cast<Function>(&V))
    F->addRetAttr(Mark);
  else
    cast<GlobalVariable>(V).setMetadata(RelaxedMark, Empty);
}

void Widener::widenSignature(Function &F) {
  Function *Wide =
      Function::Create(cast<FunctionType>(widen(F.getFunctionType())),
                       F.getLinkage(), F.getAddressSpace());
  M.getFunctionList().insert(F.getIterator(), Wide);
  Wide->takeName(&F);
  Wide->copyAttributesFrom(&F);
  Wide->setSubprogram(F.getSubprogram());
  Wide->splice(Wide->begin(), &F);
  if (has16BitScalar(F.getReturnType()))
    mark(*Wide);
  for (auto [Old, New] : zip(F.args(), Wide->args())) {
    if (has16BitScalar(Old.getType()))
      mark(New);
    bool IsHalf = Old.getType()->isHalfTy();
    Old.mutateType(New.getType());
    Old.replaceAllUsesWith(&New);
    if (Exact && IsHalf)
      round(New, *Wide->front().getFirstNonPHIOrDbgOrAlloca());
  }
  F.eraseFromParent();
}

void Widener::changeTypes(Instruction &I) {
  I.mutateType(widen(I.getType()));
  for (Use &Operand : I.operands())
    if (isa<Constant>(Operand) && has16BitScalar(Operand->getType()))
      Operand.set(widenConstant(cast<Constant>(Operand)));
  if (auto *Local = dyn_cast<AllocaInst>(&I)) {
    Local->setAllocatedType(widen(Local->getAllocatedType()));
    Local->setAlignment(Align(4));
    mark(I);
  } else if (auto *Element = dyn_cast<GetElementPtrInst>(&I)) {
    Element->setSourceElementType(widen(Element->getSourceElementType()));
    Element->setResultElementType(widen(Element->getResultElementType()));
  } else if (isa<LoadInst, StoreInst>(I)) {
    setLoadStoreAlignment(&I, Align(4));
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    for (auto Case : Switch->cases())
      Case.setValue(cast<ConstantInt>(widenConstant(Case.getCaseValue())));
  }
}

Extension Widener::getExtension(const Use &Operand) const {
  auto SignedIf = [](bool Signed) {
    return Signed ? Extension::Sign : Extension::Zero;
  };
  const auto &I = *cast<Instruction>(Operand.getUser());
  if (std::optional<Op> O = getOp(&I)) {
    if (asksAboutSource(*O) || (O == Op::Output && isa<UndefValue>(Operand)))
      return Extension::None;
    if (O == Op::Output)
      return SignedIf(
          isSigned(Shared.Varyings[getConstantOperand(cast<CallInst>(I), 0)]
                       .getLeafType()
                       .Element));
    if (O == Op::TexelStore)
      return SignedIf(isSigned(
          getFirstLeaf(Shared.Resources[getResourceIndex(I.getOperand(0))].Type)
              .Element));
    if (O == Op::WaveReduce)
      return SignedIf(
          is_contained({WaveKind::Min, WaveKind::Max},
                       WaveKind(getConstantOperand(cast<CallInst>(I), 1))));
    return SignedIf(O == Op::SMin || O == Op::SMax ||
                    O == Op::FirstBitSignedHigh);
  }
  bool IsFirst = Operand.getOperandNo() == 0;
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return SignedIf(cast<ICmpInst>(I).isSigned());
  case Instruction::SDiv:
  case Instruction::SRem:
  case Instruction::SExt:
  case Instruction::SIToFP:
  case Instruction::GetElementPtr:
    return Extension::Sign;
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::LShr:
  case Instruction::ZExt:
  case Instruction::UIToFP:
  case Instruction::BitCast:
  case Instruction::Switch:
    return Extension::Zero;
  case Instruction::AShr:
    return SignedIf(IsFirst);
  case Instruction::Shl:
    return IsFirst ? Extension::None : Extension::Zero;
  // A caller from another compiler reads all 32 bits.
  case Instruction::Ret:
    return SignedIf(
        I.getFunction()->getAttributes().hasRetAttr(SignedAttribute));
  case Instruction::Store:
    if (const auto *Parameter = dyn_cast<Argument>(I.getOperand(1)))
      return SignedIf(Parameter->getAttributes().hasAttribute(SignedAttribute));
    return Extension::None;
  default:
    return Extension::None;
  }
}

/// Emits each extension once, where \p V is defined.
Value *Widener::extend(Value *V, bool Signed) {
  using namespace PatternMatch;
  if (match(V, m_And(m_Value(), m_CheckedInt([](const APInt &Mask) {
                       return Mask.isIntN(15);
                     }))))
    return V;
  Value *&Known = Extended[{V, Signed}];
  if (Known)
    return Known;
  IRBuilderBase::InsertPointGuard Restore(B);
  if (auto *I = dyn_cast<Instruction>(V))
    B.SetInsertPoint(*I->getInsertionPointAfterDef());
  else if (auto *Parameter = dyn_cast<Argument>(V))
    B.SetInsertPointPastAllocas(Parameter->getParent());
  return Known = Signed ? B.CreateAShr(B.CreateShl(V, 16), 16)
                        : B.CreateAnd(V, 0xffff);
}

Value *Widener::rewriteCast(CastInst &Cast, const Original &Was) {
  using namespace numerics;
  Value *X = Cast.getOperand(0);
  if (!isa<BitCastInst>(Cast))
    return X->getType() == Cast.getType() ? X : &Cast;
  if (Was.Result->isHalfTy())
    return unpackHalf(B, {B, X});
  return packHalfTowardZero(B, Exact ? X : roundToHalfOnBits(B, X));
}

Value *Widener::rewriteOperation(Op O, CallInst &Call, const Original &Was) {
  CallInst *Wide = createOp(B, O, SmallVector<Value *, 20>(Call.args()),
                            widen(Was.Overload));
  Wide->copyIRFlags(&Call);
  return O == Op::ReverseBits ? B.CreateLShr(Wide, 16) : Wide;
}

/// Whether \p I can give a float that is no half, if its operands are halves.
static bool mayNeedRounding(const Instruction &I) {
  if (std::optional<Op> O = getOp(&I))
    return !is_contained({Op::FAbs, Op::Saturate, Op::FMin, Op::FMax, Op::Floor,
                          Op::Ceil, Op::Trunc, Op::RoundEven},
                         *O);
  if (isa<LoadInst>(I))
    return isa<Argument>(I.getOperand(0));
  return !isa<PHINode, SelectInst, UnaryOperator, BitCastInst>(I);
}

/// Has the users of \p V take it rounded to a half. A float has more than twice
/// a half's bits, so a sum or product is the same as if it were rounded once.
void Widener::round(Value &V, Instruction &Before) {
  SmallVector<Use *> Uses(make_pointer_range(V.uses()));
  B.SetInsertPoint(&Before);
  Value *Rounded = numerics::roundToHalfOnBits(B, &V);
  for (Use *U : Uses)
    if (std::optional<Op> O = getOp(U->getUser()); !O || !asksAboutSource(*O))
      U->set(Rounded);
}

void Widener::rewrite(const Original &Was) {
  Instruction &I = *Was.I;
  B.SetInsertPoint(&I);
  for (auto [Operand, T] : zip(I.operands(), Was.Operands))
    if (T->isIntOrIntVectorTy(16))
      if (Extension Kind = getExtension(Operand); Kind != Extension::None)
        Operand.set(extend(Operand, Kind == Extension::Sign));
  if (Exact && Was.Result->isHalfTy() && mayNeedRounding(I))
    round(I, *I.getNextNode());

  B.SetInsertPoint(&I);
  Value *Result = &I;
  if (std::optional<Op> O = getOp(&I))
    Result = rewriteOperation(*O, cast<CallInst>(I), Was);
  else if (auto *Cast = dyn_cast<CastInst>(&I))
    Result = rewriteCast(*Cast, Was);
  if (Result != &I) {
    I.replaceAllUsesWith(Result);
    Replaced.push_back(&I);
  }
  // The mark would let a driver narrow a conversion's other side too.
  bool Relaxes = isa<CastInst>(I)
                     ? Result == &I && has16BitScalar(Was.Result) &&
                           has16BitScalar(Was.Operands[0])
                     : isa<CmpInst>(I) || (has16BitScalar(Was.Result) &&
                                           getOp(&I) != Op::ReverseBits);
  if (Relaxes)
    mark(*Result);
}

static bool involves16Bits(const Instruction &I) {
  if (const auto *Local = dyn_cast<AllocaInst>(&I))
    return has16BitScalar(Local->getAllocatedType());
  if (const auto *Element = dyn_cast<GetElementPtrInst>(&I);
      Element && has16BitScalar(Element->getSourceElementType()))
    return true;
  return has16BitScalar(I.getType()) ||
         any_of(I.operands(),
                [](const Value *V) { return has16BitScalar(V->getType()); });
}

/// The formulas from lib/Numerics call intrinsics, which legal form lacks.
static void replaceIntrinsics(Module &M) {
  for (Function &F : M)
    if (std::optional<Op> O =
            F.isIntrinsic() ? findOp(F.getIntrinsicID()) : std::nullopt)
      for (User *U : make_early_inc_range(F.users())) {
        auto *Call = cast<CallInst>(U);
        IRBuilder<> B(Call);
        Call->replaceAllUsesWith(
            createOp(B, *O, SmallVector<Value *>(Call->args())));
        Call->eraseFromParent();
      }
}

void Widener::run() {
  std::vector<Original> All;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (involves16Bits(I))
        All.push_back({&I, I.getType(),
                       getOp(&I) ? getOverload(cast<CallInst>(I)) : nullptr,
                       to_vector<4>(map_range(I.operands(), [](Value *V) {
                         return V->getType();
                       }))});

  for (GlobalVariable &G : M.globals()) {
    if (!has16BitScalar(G.getValueType()))
      continue;
    G.replaceInitializer(widenConstant(G.getInitializer()));
    G.setAlignment(Align(4));
    mark(G);
  }
  for (Function &F : make_early_inc_range(M))
    if (!F.isDeclaration() && has16BitScalar(F.getFunctionType()))
      widenSignature(F);
  for (const Original &Was : All)
    changeTypes(*Was.I);
  for (const Original &Was : All)
    rewrite(Was);
  for (Instruction *I : Replaced)
    I->eraseFromParent();
  replaceIntrinsics(M);
}

void widenMinimumPrecision(Module &M, const Interface &Shared, bool Exact) {
  Widener(M, Shared, Exact).run();
}

} // namespace f16::shader
