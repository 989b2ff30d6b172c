//===- Operations.cpp - Arithmetic, variables, barriers and waves ---------===//

#include "Emitter.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace f16::shader::spirv {

Id Emitter::get(const Value *V) {
  return isa<Constant>(V) ? B.constant(cast<Constant>(V)) : Ids.lookup(V);
}

Id Emitter::getVector(const Call &C, unsigned First, unsigned Lanes) {
  if (Lanes == 1)
    return get(C, First);
  Words Parts;
  bool IsConstant = true;
  for (unsigned I : seq(First, First + Lanes)) {
    Parts.push_back(get(C, I));
    IsConstant &= isa<ConstantInt, ConstantFP>(C.getOperand(I));
  }
  Id Type = B.vectorType(B.type(C.getOperand(First)->getType()), Lanes);
  return IsConstant ? B.intern(spv::OpConstantComposite, Type, Parts)
                    : B.emit(spv::OpCompositeConstruct, Type, Parts);
}

Id Emitter::use(Id Variable, spv::StorageClass Storage) {
  if (Storage == spv::StorageClassInput || B.minor() >= 4)
    Listed.insert(Variable);
  return Variable;
}

Id Emitter::getAddress(const Value *Pointer) {
  const auto *Element = dyn_cast<GetElementPtrInst>(Pointer);
  if (!Element)
    return get(Pointer);
  spv::StorageClass Storage = spv::StorageClassFunction;
  Id Variable = Ids.lookup(Element->getPointerOperand());
  if (const auto *G = dyn_cast<GlobalVariable>(Element->getPointerOperand())) {
    bool IsShared = G->getAddressSpace() == GroupSharedAddressSpace;
    Storage = IsShared ? spv::StorageClassWorkgroup : spv::StorageClassPrivate;
    Id &Known = Globals[G];
    if (!Known) {
      Words Operands{Storage};
      if (!IsShared)
        Operands.push_back(B.constant(G->getInitializer()));
      Known =
          B.define(Builder::Globals, spv::OpVariable,
                   B.pointerType(Storage, B.type(G->getValueType())), Operands);
      B.name(Known, G->getName());
    }
    Variable = use(Known, Storage);
  }
  return B.emit(spv::OpAccessChain,
                B.pointerType(Storage, B.type(Element->getResultElementType())),
                {Variable, get(Element->getOperand(2))});
}

Id Emitter::loadBuiltIn(spv::BuiltIn Which, unsigned Lanes, unsigned Lane) {
  constexpr spv::StorageClass Input = spv::StorageClassInput;
  Id Type = B.vectorType(B.wordType(), Lanes);
  Id &Variable = BuiltIns[Which];
  if (!Variable) {
    Variable = B.define(Builder::Globals, spv::OpVariable,
                        B.pointerType(Input, Type), Input);
    B.decorate(Variable, spv::DecorationBuiltIn, Which);
  }
  Id Whole = B.emit(spv::OpLoad, Type, use(Variable, Input));
  return Lanes == 1
             ? Whole
             : B.emit(spv::OpCompositeExtract, B.wordType(), {Whole, Lane});
}

/// HLSL's atomics order no other access.
Id Emitter::emitAtomic(spv::Op Opcode, Id Type, Id Pointer, spv::Scope Scope,
                       ArrayRef<Id> Operands) {
  Words All{Pointer, B.word(Scope)};
  All.append(Operands.size(), B.word(spv::MemorySemanticsMaskNone));
  append_range(All, Operands);
  return B.emit(Opcode, Type, All);
}

static spv::Op getAtomicOpcode(const Instruction &I) {
  if (isa<AtomicCmpXchgInst>(I))
    return spv::OpAtomicCompareExchange;
  switch (cast<AtomicRMWInst>(I).getOperation()) {
    // clang-format off
  case AtomicRMWInst::Add:  return spv::OpAtomicIAdd;
  case AtomicRMWInst::Sub:  return spv::OpAtomicISub;
  case AtomicRMWInst::And:  return spv::OpAtomicAnd;
  case AtomicRMWInst::Or:   return spv::OpAtomicOr;
  case AtomicRMWInst::Xor:  return spv::OpAtomicXor;
  case AtomicRMWInst::Min:  return spv::OpAtomicSMin;
  case AtomicRMWInst::Max:  return spv::OpAtomicSMax;
  case AtomicRMWInst::UMin: return spv::OpAtomicUMin;
  case AtomicRMWInst::UMax: return spv::OpAtomicUMax;
  case AtomicRMWInst::Xchg: return spv::OpAtomicExchange;
  default:                  return spv::OpNop;
    // clang-format on
  }
}

Expected<Id> Emitter::emitMemory(const Instruction &I) {
  if (isa<LoadInst>(I))
    return B.emit(spv::OpLoad, B.type(I.getType()),
                  getAddress(I.getOperand(0)));
  if (isa<StoreInst>(I)) {
    B.add(Builder::Code, spv::OpStore,
          {getAddress(I.getOperand(1)), get(I.getOperand(0))});
    return 0;
  }
  if (getAtomicOpcode(I) == spv::OpNop)
    return makeError("this atomic operation is not supported in SPIR-V", I);
  Type *T = getStubType(I);
  if (T->isIntegerTy(64))
    B.require(spv::CapabilityInt64Atomics);
  // The new value comes before the expected one.
  Words Operands;
  for (const Value *Operand : reverse(drop_begin(I.operands())))
    Operands.push_back(get(Operand));
  return emitAtomic(getAtomicOpcode(I), B.type(T), getAddress(I.getOperand(0)),
                    spv::ScopeWorkgroup, Operands);
}

Id Emitter::emitBarrier(unsigned Flags) {
  Word Semantics = 0;
  if (Flags & FenceGroupShared)
    Semantics |= spv::MemorySemanticsWorkgroupMemoryMask;
  if (Flags & FenceDevice)
    Semantics |= spv::MemorySemanticsUniformMemoryMask |
                 spv::MemorySemanticsImageMemoryMask;
  if (Semantics)
    Semantics |= spv::MemorySemanticsAcquireReleaseMask;
  Id Scope =
      B.word(Flags & FenceDevice ? spv::ScopeDevice : spv::ScopeWorkgroup);
  if (Flags & SyncThreads)
    B.add(Builder::Code, spv::OpControlBarrier,
          {B.word(spv::ScopeWorkgroup), Scope, B.word(Semantics)});
  else if (Semantics)
    B.add(Builder::Code, spv::OpMemoryBarrier, {Scope, B.word(Semantics)});
  return 0;
}

static GLSLstd450 getExtendedInstruction(Op O) {
#define SAME(Name)                                                             \
  {                                                                            \
    Op::Name, GLSLstd450##Name                                                 \
  }
  static constexpr std::pair<Op, GLSLstd450> Table[] = {
      // clang-format off
      SAME(FAbs), SAME(Cos),  SAME(Sin),   SAME(Tan),  SAME(Acos),  SAME(Asin),
      SAME(Atan), SAME(Cosh), SAME(Sinh),  SAME(Tanh), SAME(Exp2),  SAME(Log2),
      SAME(Sqrt), SAME(Fma),  SAME(Floor), SAME(Ceil), SAME(Trunc), SAME(SMax),
      SAME(SMin), SAME(UMax), SAME(UMin),  SAME(RoundEven),
      // clang-format on
      {Op::Frac, GLSLstd450Fract},
      {Op::Rsqrt, GLSLstd450InverseSqrt},
      {Op::FMax, GLSLstd450NMax},
      {Op::FMin, GLSLstd450NMin},
      {Op::FMad, GLSLstd450Fma},
      {Op::FirstBitLow, GLSLstd450FindILsb},
      {Op::FirstBitHigh, GLSLstd450FindUMsb},
      {Op::FirstBitSignedHigh, GLSLstd450FindSMsb}};
#undef SAME
  for (auto [Key, Instruction] : Table)
    if (Key == O)
      return Instruction;
  return GLSLstd450Bad;
}

Expected<Id> Emitter::emitArithmetic(Op O, const Call &C) {
  Type *T = getStubType(C), *Float = Type::getFloatTy(C.getContext());
  Id Result = B.type(T);
  switch (O) {
  case Op::F32ToF16:
  case Op::PackHalves: {
    Id High = O == Op::PackHalves ? get(C, 1) : get(ConstantFP::getZero(Float));
    Id Pair = B.emit(spv::OpCompositeConstruct, B.vectorType(B.type(Float), 2),
                     {get(C, 0), High});
    return B.emitExtended(GLSLstd450PackHalf2x16, Result, Pair);
  }
  case Op::F16ToF32: {
    Id Pair = B.emitExtended(GLSLstd450UnpackHalf2x16, B.vectorType(Result, 2),
                             get(C, 0));
    return B.emit(spv::OpCompositeExtract, Result, {Pair, 0});
  }
  case Op::Saturate:
    return B.emitExtended(
        GLSLstd450NClamp, Result,
        {get(C, 0), get(ConstantFP::get(T, 0)), get(ConstantFP::get(T, 1))});
  case Op::IsNaN:
    return B.emit(spv::OpIsNan, Result, get(C, 0));
  case Op::IsInf:
    return B.emit(spv::OpIsInf, Result, get(C, 0));
  case Op::ReverseBits:
    return B.emit(spv::OpBitReverse, Result, get(C, 0));
  case Op::CountBits:
    return B.emit(spv::OpBitCount, Result, get(C, 0));
  case Op::MakeDouble:
  case Op::SplitDouble:
    return B.emit(spv::OpBitcast, Result, getVector(C, 0, C.arg_size()));
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4: {
    unsigned Lanes = C.arg_size() / 2;
    return B.emit(spv::OpDot, Result,
                  {getVector(C, 0, Lanes), getVector(C, Lanes, Lanes)});
  }
  default:
    break;
  }
  GLSLstd450 Instruction = getExtendedInstruction(O);
  if (Instruction == GLSLstd450Bad)
    return makeError(getInfo(O).Name + " is not supported in SPIR-V", C);
  if (T->isDoubleTy() && Instruction >= GLSLstd450Sin &&
      Instruction <= GLSLstd450Log2)
    return makeError(
        getInfo(O).Name + " of a double is not supported in SPIR-V", C);
  Words Operands;
  for (const Value *Operand : C.args())
    Operands.push_back(get(Operand));
  return B.emitExtended(Instruction, Result, Operands);
}

static spv::Op getWaveOpcode(uint64_t Kind, Type *T) {
  // By WaveKind: for integers, floats and bools.
  static constexpr spv::Op Table[][3] = {
      {spv::OpGroupNonUniformIAdd, spv::OpGroupNonUniformFAdd},
      {spv::OpGroupNonUniformIMul, spv::OpGroupNonUniformFMul},
      {spv::OpGroupNonUniformSMin, spv::OpGroupNonUniformFMin},
      {spv::OpGroupNonUniformSMax, spv::OpGroupNonUniformFMax},
      {spv::OpGroupNonUniformUMin},
      {spv::OpGroupNonUniformUMax},
      {spv::OpGroupNonUniformBitwiseAnd, {}, spv::OpGroupNonUniformLogicalAnd},
      {spv::OpGroupNonUniformBitwiseOr, {}, spv::OpGroupNonUniformLogicalOr},
      {spv::OpGroupNonUniformBitwiseXor, {}, spv::OpGroupNonUniformLogicalXor}};
  return Kind < std::size(Table)
             ? Table[Kind][T->isIntegerTy(1) ? 2 : !T->isIntegerTy()]
             : spv::OpNop;
}

Expected<Id> Emitter::emitWave(Op O, const Call &C) {
  if (B.minor() < 3)
    return makeError("wave operations need -fspv-target-env=vulkan1.1 or later",
                     C);
  B.require(spv::CapabilityGroupNonUniform);
  Id Result = B.type(getStubType(C)), Scope = B.word(spv::ScopeSubgroup);
  auto Plain = [&](spv::Op Opcode, spv::Capability Needed) {
    B.require(Needed);
    Words Operands{Scope};
    for (const Value *Operand : C.args())
      Operands.push_back(get(Operand));
    return B.emit(Opcode, Result, Operands);
  };
  spv::GroupOperation Over = O == Op::WavePrefix || O == Op::WavePrefixCountBits
                                 ? spv::GroupOperationExclusiveScan
                                 : spv::GroupOperationReduce;
  switch (O) {
  case Op::WaveLaneIndex:
    return loadBuiltIn(spv::BuiltInSubgroupLocalInvocationId);
  case Op::WaveLaneCount:
    return loadBuiltIn(spv::BuiltInSubgroupSize);
  case Op::WaveIsFirstLane:
    return Plain(spv::OpGroupNonUniformElect, spv::CapabilityGroupNonUniform);
  case Op::WaveAnyTrue:
    return Plain(spv::OpGroupNonUniformAny, spv::CapabilityGroupNonUniformVote);
  case Op::WaveAllTrue:
    return Plain(spv::OpGroupNonUniformAll, spv::CapabilityGroupNonUniformVote);
  case Op::WaveAllEqual:
    return Plain(spv::OpGroupNonUniformAllEqual,
                 spv::CapabilityGroupNonUniformVote);
  case Op::WaveBallot:
    return Plain(spv::OpGroupNonUniformBallot,
                 spv::CapabilityGroupNonUniformBallot);
  case Op::WaveReadLaneFirst:
    return Plain(spv::OpGroupNonUniformBroadcastFirst,
                 spv::CapabilityGroupNonUniformBallot);
  case Op::WaveReadLaneAt:
    return isa<ConstantInt>(C.getOperand(1))
               ? Plain(spv::OpGroupNonUniformBroadcast,
                       spv::CapabilityGroupNonUniformBallot)
               : Plain(spv::OpGroupNonUniformShuffle,
                       spv::CapabilityGroupNonUniformShuffle);
  case Op::QuadReadLaneAt:
    return Plain(spv::OpGroupNonUniformQuadBroadcast,
                 spv::CapabilityGroupNonUniformQuad);
  case Op::QuadReadAcross:
    return Plain(spv::OpGroupNonUniformQuadSwap,
                 spv::CapabilityGroupNonUniformQuad);
  case Op::WaveCountBits:
  case Op::WavePrefixCountBits: {
    B.require(spv::CapabilityGroupNonUniformBallot);
    Id Ballot = B.emit(spv::OpGroupNonUniformBallot, B.vectorType(Result, 4),
                       {Scope, get(C, 0)});
    return B.emit(spv::OpGroupNonUniformBallotBitCount, Result,
                  {Scope, Over, Ballot});
  }
  default:
    break;
  }
  spv::Op Opcode = getWaveOpcode(getConstantOperand(C, 1), C.getType());
  if (Opcode == spv::OpNop)
    return makeError("this wave operation does not take this type", C);
  B.require(spv::CapabilityGroupNonUniformArithmetic);
  return B.emit(Opcode, Result, {Scope, Over, get(C, 0)});
}

Expected<Id> Emitter::emitOperation(Op O, const Call &C) {
  switch (O) {
  case Op::MemberLoad:
  case Op::MemberStore:
    return emitMemberAccess(O, C);
  case Op::TexelLoad:
  case Op::TexelStore:
    return emitTexelAccess(O, C);
  case Op::Atomic:
  case Op::AtomicCompare:
  case Op::MemberAtomic:
  case Op::MemberAtomicCompare:
    return emitResourceAtomic(O, C);
  case Op::UpdateCounter:
    return emitCounter(C);
  case Op::Dimensions:
    return emitDimensions(C);
  case Op::ThreadId:
  case Op::GroupId:
  case Op::ThreadIdInGroup:
    return loadBuiltIn(O == Op::ThreadId  ? spv::BuiltInGlobalInvocationId
                       : O == Op::GroupId ? spv::BuiltInWorkgroupId
                                          : spv::BuiltInLocalInvocationId,
                       3, getConstantOperand(C, 0));
  case Op::GroupIndex:
    return loadBuiltIn(spv::BuiltInLocalInvocationIndex);
  case Op::Barrier:
    return emitBarrier(getConstantOperand(C, 0));
  default:
    if (O >= Op::SampleLevel && O <= Op::GatherCmp)
      return emitSample(O, C);
    return O >= Op::WaveIsFirstLane ? emitWave(O, C) : emitArithmetic(O, C);
  }
}

Expected<Id> Emitter::emit(const Instruction &I) {
  if (std::optional<Op> O = getOp(&I))
    return emitOperation(*O, cast<Call>(I));
  if (!isa<BinaryOperator>(I))
    return emitMemory(I);
  unsigned Code = I.getOpcode();
  Id Result =
      B.emit(Code == Instruction::FAdd   ? spv::OpFAdd
             : Code == Instruction::FSub ? spv::OpFSub
             : Code == Instruction::FMul ? spv::OpFMul
             : Code == Instruction::FDiv ? spv::OpFDiv
                                         : spv::OpFRem,
             B.type(I.getType()), {get(I.getOperand(0)), get(I.getOperand(1))});
  B.decorate(Result, spv::DecorationNoContraction);
  return Result;
}

} // namespace f16::shader::spirv
