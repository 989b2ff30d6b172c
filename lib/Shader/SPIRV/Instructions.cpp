//===- Instructions.cpp - LLVM's own arithmetic and memory accesses -------===//

#include "Emitter.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace f16::shader::spirv {

/// Emits \p Opcode with the type and the operands of \p I.
Id Emitter::emitPlain(spv::Op Opcode, const Instruction &I) {
  Words Operands;
  for (const Value *Operand : I.operands())
    Operands.push_back(get(Operand));
  return B.emit(Opcode, B.type(I.getType()), Operands);
}

static spv::Op getBinaryOpcode(Instruction::BinaryOps Code, bool OnBools) {
  switch (Code) {
    // clang-format off
  case Instruction::Add:  return spv::OpIAdd;
  case Instruction::Sub:  return spv::OpISub;
  case Instruction::Mul:  return spv::OpIMul;
  case Instruction::UDiv: return spv::OpUDiv;
  case Instruction::SDiv: return spv::OpSDiv;
  case Instruction::URem: return spv::OpUMod;
  case Instruction::Shl:  return spv::OpShiftLeftLogical;
  case Instruction::LShr: return spv::OpShiftRightLogical;
  case Instruction::AShr: return spv::OpShiftRightArithmetic;
  case Instruction::And:  return OnBools ? spv::OpLogicalAnd : spv::OpBitwiseAnd;
  case Instruction::Or:   return OnBools ? spv::OpLogicalOr : spv::OpBitwiseOr;
  case Instruction::Xor:  return OnBools ? spv::OpLogicalNotEqual : spv::OpBitwiseXor;
  case Instruction::FAdd: return spv::OpFAdd;
  case Instruction::FSub: return spv::OpFSub;
  case Instruction::FMul: return spv::OpFMul;
  case Instruction::FDiv: return spv::OpFDiv;
  case Instruction::FRem: return spv::OpFRem;
  default:                return spv::OpNop;
    // clang-format on
  }
}

Id Emitter::emitBinary(const BinaryOperator &I) {
  using namespace PatternMatch;
  bool OnBools = I.getType()->isIntegerTy(1);
  if (const Value *X = nullptr; match(&I, m_Not(m_Value(X))))
    return B.emit(OnBools ? spv::OpLogicalNot : spv::OpNot, B.type(I.getType()),
                  get(X));
  spv::Op Opcode = getBinaryOpcode(I.getOpcode(), OnBools);
  F16_ASSERT(Opcode != spv::OpNop, "a signed remainder has been expanded");
  Id Result = emitPlain(Opcode, I);
  if (isa<FPMathOperator>(I) && !I.hasAllowContract())
    B.decorate(Result, spv::DecorationNoContraction);
  return Result;
}

static spv::Op getComparisonOpcode(CmpInst::Predicate Predicate, bool OnBools) {
  switch (Predicate) {
    // clang-format off
  case CmpInst::ICMP_EQ:  return OnBools ? spv::OpLogicalEqual : spv::OpIEqual;
  case CmpInst::ICMP_NE:  return OnBools ? spv::OpLogicalNotEqual : spv::OpINotEqual;
  case CmpInst::ICMP_ULT: return spv::OpULessThan;
  case CmpInst::ICMP_ULE: return spv::OpULessThanEqual;
  case CmpInst::ICMP_UGT: return spv::OpUGreaterThan;
  case CmpInst::ICMP_UGE: return spv::OpUGreaterThanEqual;
  case CmpInst::ICMP_SLT: return spv::OpSLessThan;
  case CmpInst::ICMP_SLE: return spv::OpSLessThanEqual;
  case CmpInst::ICMP_SGT: return spv::OpSGreaterThan;
  case CmpInst::ICMP_SGE: return spv::OpSGreaterThanEqual;
  case CmpInst::FCMP_OEQ: return spv::OpFOrdEqual;
  case CmpInst::FCMP_ONE: return spv::OpFOrdNotEqual;
  case CmpInst::FCMP_OLT: return spv::OpFOrdLessThan;
  case CmpInst::FCMP_OLE: return spv::OpFOrdLessThanEqual;
  case CmpInst::FCMP_OGT: return spv::OpFOrdGreaterThan;
  case CmpInst::FCMP_OGE: return spv::OpFOrdGreaterThanEqual;
  case CmpInst::FCMP_UEQ: return spv::OpFUnordEqual;
  case CmpInst::FCMP_UNE: return spv::OpFUnordNotEqual;
  case CmpInst::FCMP_ULT: return spv::OpFUnordLessThan;
  case CmpInst::FCMP_ULE: return spv::OpFUnordLessThanEqual;
  case CmpInst::FCMP_UGT: return spv::OpFUnordGreaterThan;
  case CmpInst::FCMP_UGE: return spv::OpFUnordGreaterThanEqual;
  default:                return spv::OpNop;
    // clang-format on
  }
}

Id Emitter::emitComparison(const CmpInst &I) {
  spv::Op Opcode = getComparisonOpcode(
      I.getPredicate(), I.getOperand(0)->getType()->isIntegerTy(1));
  F16_ASSERT(Opcode != spv::OpNop, "other predicates are folded or expanded");
  return emitPlain(Opcode, I);
}

static spv::Op getCastOpcode(Instruction::CastOps Code) {
  switch (Code) {
    // clang-format off
  case Instruction::Trunc:
  case Instruction::ZExt:    return spv::OpUConvert;
  case Instruction::SExt:    return spv::OpSConvert;
  case Instruction::FPTrunc:
  case Instruction::FPExt:   return spv::OpFConvert;
  case Instruction::FPToUI:  return spv::OpConvertFToU;
  case Instruction::FPToSI:  return spv::OpConvertFToS;
  case Instruction::UIToFP:  return spv::OpConvertUToF;
  case Instruction::SIToFP:  return spv::OpConvertSToF;
  default:                   return spv::OpBitcast;
    // clang-format on
  }
}

Id Emitter::emitCast(const CastInst &I) {
  if (!I.getSrcTy()->isIntegerTy(1))
    return emitPlain(getCastOpcode(I.getOpcode()), I);
  // A bool is no number in SPIR-V.
  Type *T = I.getType();
  int True = isa<SExtInst, SIToFPInst>(I) ? -1 : 1;
  return B.emit(spv::OpSelect, B.type(T),
                {get(I, 0),
                 get(T->isIntegerTy() ? ConstantInt::getSigned(T, True)
                                      : ConstantFP::get(T, True)),
                 get(Constant::getNullValue(T))});
}

Id Emitter::emitLaneAccess(const Instruction &I) {
  Id Type = B.type(I.getType());
  if (const auto *Field = dyn_cast<ExtractValueInst>(&I)) {
    const auto *Whole = dyn_cast<Instruction>(I.getOperand(0));
    F16_ASSERT(Whole, "a struct is the result of an operation");
    return getResultType(*Whole)->isVectorTy()
               ? B.emit(spv::OpCompositeExtract, Type,
                        {get(Whole), Field->getIndices().front()})
               : get(Whole);
  }
  bool Extracts = isa<ExtractElementInst>(I);
  const auto *Lane = dyn_cast<ConstantInt>(I.getOperand(Extracts ? 1 : 2));
  if (!Lane)
    return emitPlain(
        Extracts ? spv::OpVectorExtractDynamic : spv::OpVectorInsertDynamic, I);
  auto Index = Word(Lane->getZExtValue());
  return Extracts ? B.emit(spv::OpCompositeExtract, Type, {get(I, 0), Index})
                  : B.emit(spv::OpCompositeInsert, Type,
                           {get(I, 1), get(I, 0), Index});
}

/// Before SPIR-V 1.4, an entry point lists only its inputs and outputs.
Id Emitter::use(Id Variable) {
  if (B.minor() >= 4)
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
    Id Known = Ids.lookup(G);
    if (!Known) {
      Words Operands{Storage};
      if (!IsShared)
        Operands.push_back(B.constant(G->getInitializer()));
      Known =
          B.define(Builder::Globals, spv::OpVariable,
                   B.pointerType(Storage, B.type(G->getValueType())), Operands);
      B.name(define(*G, Known), G->getName());
    }
    Variable = use(Known);
  }
  return B.emit(spv::OpAccessChain,
                B.pointerType(Storage, B.type(Element->getResultElementType())),
                {Variable, get(Element->getOperand(2))});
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
  Type *T = getResultType(I);
  if (T->isIntegerTy(64))
    B.require(spv::CapabilityInt64Atomics);
  // The new value comes before the expected one.
  Words Operands;
  for (const Value *Operand : reverse(drop_begin(I.operands())))
    Operands.push_back(get(Operand));
  return emitAtomic(getAtomicOpcode(I), B.type(T), getAddress(I.getOperand(0)),
                    spv::ScopeWorkgroup, Operands);
}

} // namespace f16::shader::spirv
