//===- Sources.cpp - Operations on where a value came from ----------------===//
//
// Status asks about the access that gave a value, and the evaluations about the
// input. Casts and choices may lie between, so each is moved up past them.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader {

/// The operation that \p V is a lane of.
static std::optional<Op> getSource(const Value *V) {
  const auto *Lane = dyn_cast<ExtractValueInst>(V);
  return Lane ? getOp(Lane->getAggregateOperand()) : std::nullopt;
}

/// Whether \p V is its first operand in another type.
static bool isConversion(const Value *V) {
  const auto *Compare = dyn_cast<CmpInst>(V);
  return isa<CastInst>(V) || (Compare && isa<Constant>(Compare->getOperand(1)));
}

static Value *findStatus(IRBuilderBase &B, Value *V) {
  while (isConversion(V))
    V = cast<User>(V)->getOperand(0);
  std::optional<Op> O = getSource(V);
  bool HasStatus = O && O != Op::SamplePosition &&
                   (getInfo(*O).Kind == Family::Sampling ||
                    getInfo(*O).SideEffect == Effect::Reads);
  return HasStatus ? createOp(B, Op::Status, V) : nullptr;
}

namespace {

/// Applies one evaluation to each input that can reach its operand.
class Evaluator {
public:
  explicit Evaluator(CallInst &Call) : Call(Call), B(&Call) {}
  /// Null if \p V is not an input.
  Value *evaluate(Value *V);

private:
  Value *evaluateElement(GetElementPtrInst &Element);

  CallInst &Call;
  IRBuilder<> B;
  unsigned Visits = 0;
};

} // namespace

/// An array of inputs that is indexed at run time has become a local array.
Value *Evaluator::evaluateElement(GetElementPtrInst &Element) {
  auto *Array = dyn_cast<AllocaInst>(Element.getPointerOperand());
  if (!Array || Element.getNumIndices() != 2)
    return nullptr;
  SmallPtrSet<Value *, 8> Written;
  Value *Chosen = nullptr;
  for (User *Address : Array->users()) {
    for (User *Access : Address->users()) {
      auto *Store = dyn_cast<StoreInst>(Access);
      if (!Store)
        continue;
      Value *Index = Address->getOperand(Address->getNumOperands() - 1);
      if (!isa<Constant>(Index) || !Store->getParent()->isEntryBlock() ||
          (Call.getParent()->isEntryBlock() && Call.comesBefore(Store)) ||
          !Written.insert(Index).second)
        return nullptr;
      Value *One = evaluate(Store->getValueOperand());
      if (!One)
        return nullptr;
      Chosen =
          Chosen ? B.CreateSelect(B.CreateICmpEQ(Element.getOperand(2), Index),
                                  One, Chosen)
                 : One;
    }
  }
  return Chosen;
}

Value *Evaluator::evaluate(Value *V) {
  // Choices that share their arms would take exponential time.
  constexpr unsigned MaxVisits = 1024;
  if (++Visits > MaxVisits)
    return nullptr;
  if (getSource(V) == Op::Input) {
    Values Operands(Call.args());
    Operands.front() = V;
    return createOp(B, *getOp(&Call), Operands);
  }
  if (auto *Load = dyn_cast<LoadInst>(V)) {
    auto *Element = dyn_cast<GetElementPtrInst>(Load->getPointerOperand());
    return Element ? evaluateElement(*Element) : nullptr;
  }
  if (auto *Choice = dyn_cast<SelectInst>(V)) {
    Value *IfTrue = evaluate(Choice->getTrueValue());
    Value *IfFalse = evaluate(Choice->getFalseValue());
    return IfTrue && IfFalse
               ? B.CreateSelect(Choice->getCondition(), IfTrue, IfFalse)
               : nullptr;
  }
  Value *Inner =
      isConversion(V) ? evaluate(cast<User>(V)->getOperand(0)) : nullptr;
  if (!Inner)
    return nullptr;
  Instruction *Converted = B.Insert(cast<Instruction>(V)->clone());
  Converted->setOperand(0, Inner);
  return Converted;
}

/// An array of inputs may have been read only to be evaluated.
static void removeUnreadArrays(Function &F) {
  for (Instruction &Array : F.front()) {
    if (!isa<AllocaInst>(Array))
      continue;
    SmallVector<User *> Accesses;
    for (User *Address : Array.users())
      append_range(Accesses, Address->users());
    if (all_of(Accesses, IsaPred<StoreInst>))
      for (User *Store : Accesses)
        cast<Instruction>(Store)->eraseFromParent();
  }
}

Error findSources(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Op> O = getOp(&I);
    if (!O || !asksAboutSource(*O))
      continue;
    IRBuilder<> B(&I);
    Value *Moved = O == Op::Status
                       ? findStatus(B, I.getOperand(0))
                       : Evaluator(cast<CallInst>(I)).evaluate(I.getOperand(0));
    if (!Moved)
      return makeError(O == Op::Status
                           ? "the status of this access is not supported"
                           : "only an input of a pixel shader can be evaluated",
                       I);
    replaceInstruction(I, Moved);
    Changed = true;
  }
  if (Changed) {
    removeDeadInstructions(F);
    removeUnreadArrays(F);
    removeDeadInstructions(F);
  }
  return Error::success();
}

} // namespace f16::shader
