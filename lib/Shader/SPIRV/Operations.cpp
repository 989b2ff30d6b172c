//===- Operations.cpp - Arithmetic, threads and waves ---------------------===//

#include "Emitter.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace f16::shader::spirv {

Error makeUnsupported(Op O, const Instruction &I) {
  return makeError(getInfo(O).Name + " is not supported in SPIR-V", I);
}

Id Emitter::getVector(const Call &C, unsigned First, unsigned Lanes) {
  if (Lanes == 1)
    return get(C, First);
  Words Components;
  bool IsConstant = true;
  for (unsigned I : seq(First, First + Lanes)) {
    Components.push_back(get(C, I));
    IsConstant &= isa<ConstantInt, ConstantFP>(C.getOperand(I));
  }
  Id Type = B.vectorType(B.type(C.getOperand(First)->getType()), Lanes);
  return IsConstant ? B.intern(spv::OpConstantComposite, Type, Components)
                    : B.emit(spv::OpCompositeConstruct, Type, Components);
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
  Type *T = getResultType(C), *Float = Type::getFloatTy(C.getContext());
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
    return makeUnsupported(O, C);
  if (T->isDoubleTy() &&
      is_contained({Op::Sin, Op::Cos, Op::Tan, Op::Asin, Op::Acos, Op::Atan,
                    Op::Sinh, Op::Cosh, Op::Tanh, Op::Exp2, Op::Log2},
                   O))
    return makeError(
        getInfo(O).Name + " of a double is not supported in SPIR-V", C);
  Words Operands;
  for (const Value *Operand : C.args())
    Operands.push_back(get(Operand));
  return B.emitExtended(Instruction, Result, Operands);
}

static spv::Op getWaveOpcode(WaveKind Kind, Type *T) {
  static constexpr struct {
    WaveKind Kind;
    spv::Op OnIntegers, OnFloats, OnBools;
  } Table[] = {
      // clang-format off
      {WaveKind::Sum,     spv::OpGroupNonUniformIAdd,       spv::OpGroupNonUniformFAdd, {}},
      {WaveKind::Product, spv::OpGroupNonUniformIMul,       spv::OpGroupNonUniformFMul, {}},
      {WaveKind::Min,     spv::OpGroupNonUniformSMin,       spv::OpGroupNonUniformFMin, {}},
      {WaveKind::Max,     spv::OpGroupNonUniformSMax,       spv::OpGroupNonUniformFMax, {}},
      {WaveKind::UMin,    spv::OpGroupNonUniformUMin,       {}, {}},
      {WaveKind::UMax,    spv::OpGroupNonUniformUMax,       {}, {}},
      {WaveKind::And,     spv::OpGroupNonUniformBitwiseAnd, {}, spv::OpGroupNonUniformLogicalAnd},
      {WaveKind::Or,      spv::OpGroupNonUniformBitwiseOr,  {}, spv::OpGroupNonUniformLogicalOr},
      {WaveKind::Xor,     spv::OpGroupNonUniformBitwiseXor, {}, spv::OpGroupNonUniformLogicalXor}};
  // clang-format on
  for (const auto &Row : Table)
    if (Row.Kind == Kind)
      return T->isIntegerTy(1)  ? Row.OnBools
             : T->isIntegerTy() ? Row.OnIntegers
                                : Row.OnFloats;
  return spv::OpNop;
}

Expected<Id> Emitter::emitWave(Op O, const Call &C) {
  if (B.minor() < 3)
    return makeError("wave operations need -fspv-target-env=vulkan1.1 or later",
                     C);
  B.require(spv::CapabilityGroupNonUniform);
  Id Result = B.type(getResultType(C)), Scope = B.word(spv::ScopeSubgroup);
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
  spv::Op Opcode =
      getWaveOpcode(WaveKind(getConstantOperand(C, 1)), C.getType());
  if (Opcode == spv::OpNop)
    return makeError("this wave operation does not take this type", C);
  B.require(spv::CapabilityGroupNonUniformArithmetic);
  return B.emit(Opcode, Result, {Scope, Over, get(C, 0)});
}

Expected<Id> Emitter::emitThread(Op O, const Call &C) {
  auto Component = [&](spv::BuiltIn Which) {
    return loadBuiltIn(Which, getConstantOperand(C, 0));
  };
  switch (O) {
  case Op::ThreadId:
    return Component(spv::BuiltInGlobalInvocationId);
  case Op::GroupId:
    return Component(spv::BuiltInWorkgroupId);
  case Op::ThreadIdInGroup:
    return Component(spv::BuiltInLocalInvocationId);
  case Op::GroupIndex:
    return loadBuiltIn(spv::BuiltInLocalInvocationIndex);
  case Op::Barrier:
    return emitBarrier(getConstantOperand(C, 0));
  default:
    return makeUnsupported(O, C);
  }
}

Expected<Id> Emitter::emitOperation(Op O, const Call &C) {
  switch (getInfo(O).Kind) {
  case Family::Arithmetic:
    return emitArithmetic(O, C);
  case Family::Resource:
    return emitResourceAccess(O, C);
  case Family::Sampling:
    return emitSampling(O, C);
  case Family::Thread:
    return emitThread(O, C);
  case Family::Wave:
    return emitWave(O, C);
  case Family::Derivative:
    return emitDerivative(O, C);
  case Family::Stage:
    return emitStage(O, C);
  }
  llvm_unreachable("every family is emitted");
}

} // namespace f16::shader::spirv
