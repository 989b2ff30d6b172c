//===- Functions.cpp - Parameters, blocks and branches --------------------===//

#include "../MinimumPrecision.h"
#include "Emitter.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;

namespace f16::shader::spirv {

Type *getResultType(const Instruction &I) {
  auto *Struct = dyn_cast<StructType>(I.getType());
  if (!Struct)
    return I.getType();
  unsigned Lanes = Struct->getNumElements();
  std::optional<Op> O = getOp(&I);
  if (O == Op::MemberLoad)
    Lanes = getConstantOperand(cast<CallInst>(I), 1 + MaxMemberDepth);
  else if (!O || givesOneDepth(*O))
    Lanes = 1;
  Type *Lane = Struct->getElementType(0);
  return Lanes == 1 ? Lane : FixedVectorType::get(Lane, Lanes);
}

Id Emitter::get(const Value *V) {
  Id Known = isa<Constant>(V) ? B.constant(cast<Constant>(V)) : Ids.lookup(V);
  F16_ASSERT(Known, "only a phi uses a value before its definition");
  return Known;
}

Id Emitter::getOrZero(const Call &C, unsigned Operand) {
  return isa<UndefValue>(C.getOperand(Operand)) ? B.word(0) : get(C, Operand);
}

Id Emitter::define(const Value &V, Id Result) {
  if (isRelaxed(V))
    B.decorate(Result, spv::DecorationRelaxedPrecision);
  return Ids[&V] = Result;
}

Id Emitter::emitPhi(const PHINode &Phi) {
  Words Operands;
  for (const BasicBlock *From : Phi.blocks())
    Operands.append({0, get(From)});
  Id Result = B.emit(spv::OpPhi, B.type(Phi.getType()), Operands);
  size_t First = B.code().size() - Operands.size();
  for (auto [Index, V] : enumerate(Phi.incoming_values()))
    Incoming.emplace_back(First + 2 * Index, V);
  return Result;
}

Expected<Id> Emitter::emitInstruction(const Instruction &I) {
  if (std::optional<Op> O = getOp(&I))
    return emitOperation(*O, cast<Call>(I));
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return emitBinary(*Binary);
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return emitComparison(*Compare);
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return emitCast(*Cast);
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return emitPlain(spv::OpFNegate, I);
  case Instruction::Select:
    return emitPlain(spv::OpSelect, I);
  case Instruction::PHI:
    return emitPhi(cast<PHINode>(I));
  case Instruction::ExtractValue:
    return getOp(I.getOperand(0)) == Op::Input ? loadInput(I)
                                               : emitLaneAccess(I);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return emitLaneAccess(I);
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return emitMemory(I);
  default:
    return makeError(Twine("this use of '") + I.getOpcodeName() +
                         "' is not supported in SPIR-V",
                     I);
  }
}

void Emitter::emitTerminator(const Block &Ending) {
  const Instruction &I = *Ending.Code->getTerminator();
  Lines.moveTo(I);
  if (&I == InterlockStart)
    B.add(Builder::Code, spv::OpBeginInvocationInterlockEXT, {});
  if (InterlockStart && isa<ReturnInst>(I))
    B.add(Builder::Code, spv::OpEndInvocationInterlockEXT, {});
  if (Ending.Continue)
    B.add(Builder::Code, spv::OpLoopMerge,
          {get(Ending.Merge), get(Ending.Continue), Ending.Control});
  else if (Ending.Merge)
    B.add(Builder::Code, spv::OpSelectionMerge,
          {get(Ending.Merge), Ending.Control});

  const auto *Branch = dyn_cast<BranchInst>(&I);
  if (Branch && Branch->isConditional())
    B.add(Builder::Code, spv::OpBranchConditional,
          {get(Branch->getCondition()), get(I.getSuccessor(0)),
           get(I.getSuccessor(1))});
  else if (Branch)
    B.add(Builder::Code, spv::OpBranch, get(I.getSuccessor(0)));
  else if (isa<UnreachableInst>(I))
    B.add(Builder::Code,
          I.getPrevNode() && getOp(I.getPrevNode()) == Op::Discard
              ? spv::OpKill
              : spv::OpUnreachable,
          {});
  else if (const Value *Result = cast<ReturnInst>(I).getReturnValue())
    B.add(Builder::Code, spv::OpReturnValue, get(Result));
  else
    B.add(Builder::Code, spv::OpReturn, {});
}

Error Emitter::emitBlock(const Block &Next) {
  B.add(Builder::Code, spv::OpLabel, get(Next.Code));
  constexpr spv::StorageClass Local = spv::StorageClassFunction;
  for (const Instruction &I : *Next.Code)
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      define(I,
             B.emit(spv::OpVariable,
                    B.pointerType(Local, B.type(Variable->getAllocatedType())),
                    Local));

  Lines.beginBlock();
  for (const Instruction &I : drop_end(*Next.Code)) {
    // An address or a handle is emitted as a part of each access.
    if (I.getType()->isPointerTy() || getOp(&I) == Op::Handle)
      continue;
    if (!isa<PHINode>(I))
      Lines.moveTo(I);
    if (&I == InterlockStart)
      B.add(Builder::Code, spv::OpBeginInvocationInterlockEXT, {});
    Expected<Id> Result = emitInstruction(I);
    if (!Result)
      return Result.takeError();
    // An Input has no result, and the one lane of an operation's is that
    // result.
    if (!*Result ||
        (isa<ExtractValueInst>(I) && *Result == Ids.lookup(I.getOperand(0))))
      Ids[&I] = *Result;
    else
      define(I, *Result);
  }
  emitTerminator(Next);
  return Error::success();
}

Id Emitter::getParameterType(const Argument &Parameter) {
  if (!Parameter.getType()->isPointerTy())
    return B.type(Parameter.getType());
  // An unused pointer has nothing to tell its type by.
  return B.pointerType(spv::StorageClassFunction,
                       Parameter.use_empty()
                           ? B.wordType()
                           : B.type(getLoadStoreType(Parameter.user_back())));
}

Error Emitter::begin(const Function &F) {
  Entry = findEntryPoint(Shared, F);
  Listed.clear();
  Varyings.emplace(B, Shared, Opts);
  return Entry ? Varyings->place(*Entry, F) : Error::success();
}

Words Emitter::listVariables() {
  Words All = Varyings->list();
  append_range(All, Listed);
  return All;
}

Id Emitter::emitHull(Id Points, Id Patch) {
  Id Void = B.intern(spv::OpTypeVoid, 0, {});
  Id Result = B.emit(
      spv::OpFunction, Void,
      {spv::FunctionControlMaskNone, B.intern(spv::OpTypeFunction, 0, Void)});
  B.emit(spv::OpLabel, 0, {});
  B.emit(spv::OpFunctionCall, Void, Points);
  // In this stage the barrier also makes the outputs visible.
  B.add(Builder::Code, spv::OpControlBarrier,
        {B.word(spv::ScopeWorkgroup), B.word(spv::ScopeInvocation),
         B.word(spv::MemorySemanticsMaskNone)});
  Id IsFirst = B.emit(spv::OpIEqual, B.intern(spv::OpTypeBool, 0, {}),
                      {loadBuiltIn(spv::BuiltInInvocationId), B.word(0)});
  Id Then = B.newId(), Merge = B.newId();
  B.add(Builder::Code, spv::OpSelectionMerge,
        {Merge, spv::SelectionControlMaskNone});
  B.add(Builder::Code, spv::OpBranchConditional, {IsFirst, Then, Merge});
  B.add(Builder::Code, spv::OpLabel, Then);
  B.emit(spv::OpFunctionCall, Void, Patch);
  B.add(Builder::Code, spv::OpBranch, Merge);
  B.add(Builder::Code, spv::OpLabel, Merge);
  B.add(Builder::Code, spv::OpReturn, {});
  B.add(Builder::Code, spv::OpFunctionEnd, {});
  return Result;
}

Expected<Id> Emitter::emitFunction(ArrayRef<Block> Blocks) {
  Function &F = *Blocks.front().Code->getParent();
  InterlockStart = Entry && Entry->Kind == Stage::Pixel
                       ? findInterlockStart(F, Shared)
                       : nullptr;
  Words Types{B.type(F.getReturnType())};
  for (const Argument &Parameter : F.args())
    Types.push_back(getParameterType(Parameter));
  Id Result = B.emit(
      spv::OpFunction, Types.front(),
      {spv::FunctionControlMaskNone, B.intern(spv::OpTypeFunction, 0, Types)});
  for (auto [Parameter, Type] : zip(F.args(), drop_begin(Types)))
    define(Parameter, B.emit(spv::OpFunctionParameter, Type, {}));

  for (const Block &Next : Blocks)
    Ids[Next.Code] = B.newId();
  for (const Block &Next : Blocks)
    if (Error E = emitBlock(Next))
      return E;
  for (auto [At, V] : std::exchange(Incoming, {}))
    B.code()[At] = get(V);
  B.add(Builder::Code, spv::OpFunctionEnd, {});
  return define(F, Result);
}

} // namespace f16::shader::spirv
