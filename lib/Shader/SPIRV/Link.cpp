//===- Link.cpp - From the back end's functions to a shader ---------------===//

#include "Emitter.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace f16::shader::spirv {
namespace {

class Linker {
public:
  Linker(Builder &B, const Object &Code, Emitter &Stubs)
      : B(B), Code(Code), Stubs(Stubs) {}
  Expected<Id> linkFunction(const Function &F, ArrayRef<Block> Blocks);

private:
  Id import(Id Theirs);
  Words importOperands(const Compiled &I);
  Id getLabel(const BasicBlock *Of) {
    return import(Code.Blocks.at(Of).front().Result);
  }
  Id getParameterType(const Argument &Parameter);
  Error fillStub(const Compiled &Call, const Instruction &Meaning);
  Error linkBlock(const Block &Next);

  Builder &B;
  const Object &Code;
  Emitter &Stubs;
  /// From the back end's ids to ours.
  DenseMap<Id, Id> Imported;
  /// The words of phis that still hold the back end's ids.
  std::vector<size_t> Forward;
};

} // namespace

Words Linker::importOperands(const Compiled &I) {
  Words Operands = I.Operands;
  for (auto [Operand, IsId] : zip(Operands, I.IsId))
    if (IsId)
      Operand = import(Operand);
  return Operands;
}

/// Only the types and constants that the code uses come over.
Id Linker::import(Id Theirs) {
  if (Id Known = Imported.lookup(Theirs))
    return Known;
  auto It = Code.Globals.find(Theirs);
  if (It == Code.Globals.end())
    return Imported[Theirs] = B.newId();
  const Compiled &I = It->second;
  spv::Op Opcode = I.Opcode;
  Words Operands = importOperands(I);
  // One spelling of zero is enough.
  if (Opcode == spv::OpConstantNull) {
    const Compiled &Type = Code.Globals.at(I.Type);
    if (Type.Opcode == spv::OpTypeInt || Type.Opcode == spv::OpTypeFloat) {
      Opcode = spv::OpConstant;
      Operands.assign(divideCeil(Type.Operands[0], 32), 0);
    }
  }
  Id Ours = B.intern(Opcode, I.Type ? import(I.Type) : 0, Operands);
  return Imported[Theirs] = Ours;
}

Error Linker::fillStub(const Compiled &Call, const Instruction &Meaning) {
  for (auto [Argument, Theirs] :
       zip(getStubArguments(Meaning), drop_begin(Call.Operands)))
    Stubs.Ids[Argument] = import(Theirs);
  Expected<Id> Result = Stubs.emit(Meaning);
  if (!Result)
    return Result.takeError();
  Imported[Call.Result] = *Result;
  return Error::success();
}

Error Linker::linkBlock(const Block &Next) {
  ArrayRef<Compiled> Instructions = Code.Blocks.at(Next.Code);
  B.add(Builder::Code, spv::OpLabel, getLabel(Next.Code));
  constexpr spv::StorageClass Local = spv::StorageClassFunction;
  for (const Instruction &I : *Next.Code)
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      Stubs.Ids[&I] = B.emit(
          spv::OpVariable,
          B.pointerType(Local, B.type(Variable->getAllocatedType())), Local);

  // The back end keeps a block's calls in order.
  auto Stubbed = make_filter_range(*Next.Code, isStubbed);
  auto Meaning = Stubbed.begin();
  for (const Compiled &I : Instructions.drop_front().drop_back()) {
    if (I.Opcode == spv::OpFunctionCall) {
      if (Error E = fillStub(I, *Meaning++))
        return E;
    } else if (I.Opcode == spv::OpPhi) {
      B.define(Builder::Code, I.Opcode, import(I.Type), I.Operands,
               import(I.Result));
      append_range(Forward,
                   seq(B.code().size() - I.Operands.size(), B.code().size()));
    } else {
      B.define(Builder::Code, I.Opcode, import(I.Type), importOperands(I),
               import(I.Result));
    }
  }

  if (Next.Continue)
    B.add(Builder::Code, spv::OpLoopMerge,
          {getLabel(Next.Merge), getLabel(Next.Continue), Next.Control});
  else if (Next.Merge)
    B.add(Builder::Code, spv::OpSelectionMerge,
          {getLabel(Next.Merge), Next.Control});
  B.add(Builder::Code, Instructions.back().Opcode,
        importOperands(Instructions.back()));
  return Error::success();
}

Id Linker::getParameterType(const Argument &Parameter) {
  if (!Parameter.getType()->isPointerTy())
    return B.type(Parameter.getType());
  // An unused pointer has nothing to tell its type by.
  return B.pointerType(spv::StorageClassFunction,
                       Parameter.use_empty()
                           ? B.wordType()
                           : B.type(getLoadStoreType(Parameter.user_back())));
}

Expected<Id> Linker::linkFunction(const Function &F, ArrayRef<Block> Blocks) {
  Words Types{B.type(F.getReturnType())};
  for (const Argument &Parameter : F.args())
    Types.push_back(getParameterType(Parameter));
  Id Result = B.emit(
      spv::OpFunction, Types.front(),
      {spv::FunctionControlMaskNone, B.intern(spv::OpTypeFunction, 0, Types)});
  for (auto [Parameter, Type, Theirs] :
       zip(F.args(), drop_begin(Types), Code.Parameters.lookup(&F)))
    Stubs.Ids[&Parameter] = B.define(Builder::Code, spv::OpFunctionParameter,
                                     Type, {}, import(Theirs));
  for (const Block &Next : Blocks)
    if (Error E = linkBlock(Next))
      return E;
  for (size_t At : std::exchange(Forward, {}))
    B.code()[At] = import(B.code()[At]);
  B.add(Builder::Code, spv::OpFunctionEnd, {});
  return Result;
}

static void declareEntryPoint(Builder &B, const Function &F, Id Function,
                              ArrayRef<Id> Listed) {
  B.add(Builder::EntryPoints, spv::OpEntryPoint,
        withString({spv::ExecutionModelGLCompute, Function}, F.getName(),
                   Listed));
  auto [X, Y, Z] = getNumThreads(F);
  B.add(Builder::Modes, spv::OpExecutionMode,
        {Function, spv::ExecutionModeLocalSize, X, Y, Z});
}

/// Without these a driver may round halves as it likes, and flush denormals.
static void pinDownHalves(Builder &B, Id Function) {
  static constexpr std::pair<spv::Capability, spv::ExecutionMode> Modes[] = {
      {spv::CapabilityRoundingModeRTE, spv::ExecutionModeRoundingModeRTE},
      {spv::CapabilityDenormPreserve, spv::ExecutionModeDenormPreserve},
      {spv::CapabilitySignedZeroInfNanPreserve,
       spv::ExecutionModeSignedZeroInfNanPreserve}};
  for (auto [Capability, Mode] : Modes) {
    B.require(Capability, "SPV_KHR_float_controls", 4);
    B.add(Builder::Modes, spv::OpExecutionMode, {Function, Mode, 16});
    // Some operations on halves take steps in float, none of them denormal.
    if (Mode != spv::ExecutionModeDenormPreserve)
      B.add(Builder::Modes, spv::OpExecutionMode, {Function, Mode, 32});
  }
}

/// The name in the source, without its parameters.
static std::string getPlainName(const Function &F) {
  std::string Name = demangle(F.getName());
  return Name.substr(0, Name.find('('));
}

Error link(Builder &B, const Object &Code, ArrayRef<Structure> Functions,
           const Interface &Shared, const CompileOptions &Opts) {
  B.require(spv::CapabilityShader);
  std::vector<Descriptor> Descriptors(Shared.Resources.size());
  for (auto [R, D] : zip(Shared.Resources, Descriptors))
    if (R.Used)
      if (Error E = declareResource(B, R).moveInto(D))
        return E;

  StringMap<unsigned> Overloads;
  for (const Function *F : make_first_range(Functions))
    ++Overloads[getPlainName(*F)];
  Emitter Stubs(B, Shared, Descriptors);
  Linker Link(B, Code, Stubs);
  Words EntryPoints;
  for (const auto &[F, Blocks] : Functions) {
    Expected<Id> Function = Link.linkFunction(*F, Blocks);
    if (!Function)
      return Function.takeError();
    std::string Name = getPlainName(*F);
    B.name(*Function, Name);
    auto Listed = Stubs.Listed.takeVector();
    if (isEntryPoint(*F)) {
      declareEntryPoint(B, *F, *Function, Listed);
      EntryPoints.push_back(*Function);
    } else {
      B.decorate(*Function, spv::DecorationLinkageAttributes,
                 withString({}, Overloads[Name] > 1 ? F->getName() : Name,
                            spv::LinkageTypeExport));
    }
  }
  if (Opts.Portable && B.has(spv::CapabilityFloat16))
    for (Id Function : EntryPoints)
      pinDownHalves(B, Function);
  return Error::success();
}

} // namespace f16::shader::spirv
