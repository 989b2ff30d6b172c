//===- Expressions.cpp - Operations in LLVM's own instructions ------------===//

#include "Find.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using f16::numerics::Format;

namespace f16::sanitizer {
namespace {

/// An instruction's or an intrinsic's, and the same for its constrained form.
StringRef nameOf(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return I.getOpcodeName();
  StringRef Name = Intrinsic::getBaseName(Call->getIntrinsicID());
  Name.consume_front("llvm.");
  Name.consume_front("experimental.constrained.");
  return Name;
}

/// Without namespaces and parameters.
std::string baseNameOf(const Function &F) {
  std::string Name = F.getName().str();
  ItaniumPartialDemangler Reader;
  if (Reader.partialDemangle(Name.c_str()))
    return Name;
  const std::unique_ptr<char, decltype(&free)> Base(
      Reader.getFunctionBaseName(nullptr, nullptr), free);
  return Base ? Base.get() : "";
}

const Operator *operatorOfCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !(Callee->isDeclaration() || isLibraryCode(*Callee)) ||
      any_of(Call.args(), [](const Value *Arg) {
        return !Arg->getType()->isIntOrIntVectorTy() &&
               !Arg->getType()->isFPOrFPVectorTy();
      }))
    return nullptr;
  const std::optional<Format> Fmt = Format::of(Call.getType());
  const std::optional<Shape> Named = parseFunctionName(
      baseNameOf(*Callee), !Fmt            ? NumberKind::Float
                           : Fmt->isHalf() ? NumberKind::Half
                                           : NumberKind::BFloat);
  if (!Named || Named->Op->Arity != Call.arg_size())
    return nullptr;
  // One that happens to be called `add` may do anything.
  const bool IsStandard =
      Named->Op->Name == "fma" ||
      is_contained({Operator::Function, Operator::Decaying, Operator::Singular},
                   Named->Op->Is);
  return IsStandard ? Named->Op : nullptr;
}

/// Null unless \p V is a floating-point result of an operator of the table.
const Operator *operatorOf(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !I->getType()->isFPOrFPVectorTy())
    return nullptr;
  if (const auto *Call = dyn_cast<CallInst>(I); Call && !isa<IntrinsicInst>(I))
    return operatorOfCall(*Call);
  const StringRef Name = nameOf(*I);
  return findOperator(
      StringSwitch<StringRef>(Name)
          .Cases({"fadd", "fsub", "fmul", "fdiv", "fneg"}, Name.drop_front())
          .Case("frem", "fmod")
          .Default(Name));
}

/// Whether \p V is a call or an instruction of this name.
bool is(const Value *V, StringRef Name) {
  return isa<Instruction>(V) && nameOf(*cast<Instruction>(V)) == Name;
}

class Reader {
public:
  Reader(IRBuilderBase &B, Functions How) : B(B), How(How) {}

  /// \p I with \p Op applied to its operands, however many that makes.
  Formula apply(const Operator &Op, Instruction &I) {
    // The operands themselves are sure to fit.
    Room -= Op.Arity - 1;
    ++Depth;
    SmallVector<Formula, 3> Args;
    for (Value *Arg : make_range(I.op_begin(), I.op_begin() + Op.Arity))
      Args.push_back(read(Arg, I.getType()));
    --Depth;
    return {B, Op, Args};
  }

  /// \p Shape has the lanes that a scalar argument stands for.
  Formula read(Value *V, Type *Shape) {
    while (is(V, "fpext"))
      V = cast<Instruction>(V)->getOperand(0);
    // A 16-bit operation has a check of its own.
    if (const Operator *Op = operatorOf(V);
        Op && !Format::of(V->getType()) && follows(*Op))
      return apply(*Op, *cast<Instruction>(V));
    Number Operand = Number::of(B, V);
    if (is(V, "convert.from.fp16"))
      Operand = {cast<CallInst>(V)->getArgOperand(0), NumberKind::Half};
    const auto *Vector = dyn_cast<FixedVectorType>(Shape);
    return Operand.resized(B, Vector ? Vector->getNumElements() : 1);
  }

private:
  bool follows(const Operator &Op) const {
    // A composite operator may add a constant, and negations take no room.
    if (Op.Arity > Room || Depth > 2 * MostOperands)
      return false;
    return How == Functions::Followed || Op.Is == Operator::Arithmetic ||
           Op.Is == Operator::Composite ||
           (Op.Is == Operator::Decaying && Depth == 0);
  }

  IRBuilderBase &B;
  Functions How;
  unsigned Room = MostOperands - 1, Depth = 0;
};

/// An atomic instruction gives the old value, so the new one is worked out.
std::optional<Operation> readAtomic(IRBuilderBase &B, AtomicRMWInst &I) {
  const bool Adds = I.getOperation() == AtomicRMWInst::FAdd;
  if (!Adds && I.getOperation() != AtomicRMWInst::FSub)
    return std::nullopt;
  moveAfter(B, I);
  Value *Term = I.getValOperand();
  Number Old = Number::of(B, &I);
  Old.Origin = I.getPointerOperand();
  return Operation{
      Number::of(B, Adds ? B.CreateFAdd(&I, Term) : B.CreateFSub(&I, Term)),
      {B, *findOperator(Adds ? "add" : "sub"), {Old, Number::of(B, Term)}}};
}

std::optional<Operation> readReduction(IRBuilderBase &B, Instruction &I) {
  const bool Adds = is(&I, "vector.reduce.fadd");
  if ((!Adds && !is(&I, "vector.reduce.fmul")) ||
      I.getOperand(1)->getType()->isScalableTy())
    return std::nullopt;
  moveAfter(B, I);
  const Formula Lanes = worstOf(
      B, {Number::of(B, I.getOperand(0)), Number::of(B, I.getOperand(1))});
  return Operation{
      Number::of(B, &I),
      {B, *findOperator(Adds ? "sum of lanes" : "product of lanes"), Lanes}};
}

} // namespace

void moveAfter(IRBuilderBase &B, Instruction &I) {
  if (auto *Invoke = dyn_cast<InvokeInst>(&I)) {
    BasicBlock *Next = Invoke->getNormalDest();
    if (!Next->getSinglePredecessor())
      Next = SplitEdge(I.getParent(), Next);
    B.SetInsertPoint(Next->getFirstInsertionPt());
  } else {
    B.SetInsertPoint(I.getNextNode());
  }
  B.SetCurrentDebugLocation(I.getDebugLoc());
}

Formula readExpression(IRBuilderBase &B, Value *V, Functions How) {
  return Reader(B, How).read(V, V->getType());
}

std::optional<Operation> readInstruction(IRBuilderBase &B, Instruction &I,
                                         Functions How) {
  const bool IsStored = isa<IntrinsicInst>(I) && is(&I, "convert.to.fp16");
  if (!IsStored && (!Format::of(I.getType()) || I.getType()->isScalableTy()))
    return std::nullopt;
  if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    return readAtomic(B, *Atomic);

  const bool IsUnsigned = is(&I, "uitofp");
  const bool Converts =
      IsStored || IsUnsigned || is(&I, "sitofp") || is(&I, "fptrunc");
  const Operator *Op = operatorOf(&I);
  if (!Converts && !Op)
    return readReduction(B, I);
  moveAfter(B, I);
  Operation Found{IsStored ? Number{&I, NumberKind::Half} : Number::of(B, &I),
                  Op ? Reader(B, How).apply(*Op, I)
                     : readExpression(B, I.getOperand(0), How)};
  if (IsUnsigned)
    Found.Computes.Operands[0].Kind = NumberKind::Unsigned;
  if (Converts && !Found.Computes.isConversion())
    Found.Place = cast<Instruction>(I.getOperand(0))->getDebugLoc();
  return Found;
}

void ignoreLanes(IRBuilderBase &B, Number &Result, Value *Computed) {
  // It is finite and not zero, and seldom any sum.
  constexpr int Harmless = 0x1234;
  Result.V = Int(B, Computed).choose(Int(B, Result.V), Harmless);
}

} // namespace f16::sanitizer
