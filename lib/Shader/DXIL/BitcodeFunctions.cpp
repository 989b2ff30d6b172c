//===- BitcodeFunctions.cpp - The function blocks of LLVM 3.7 bitcode -----===//

#include "Bitcode.h"
#include "LineTables.h"
#include "clang-f16/Shader/Compile.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {

using Record = SmallVector<uint64_t, 32>;

/// Each visit writes one record, or returns false if DXIL has no such
/// instruction. No operand but a phi's comes later than its user, so none needs
/// the type that accompanies a forward reference.
class FunctionWriter : public InstVisitor<FunctionWriter, bool> {
public:
  FunctionWriter(BitstreamWriter &Stream, const Numbering &Numbers)
      : Stream(Stream), Numbers(Numbers) {}
  Error run(Function &F, const LineTables *Lines);

  bool visitInstruction(Instruction &) { return false; }
  bool visitBinaryOperator(BinaryOperator &I);
  bool visitCastInst(CastInst &I);
  bool visitCmpInst(CmpInst &I);
  bool visitAtomicRMWInst(AtomicRMWInst &I);
  bool visitPHINode(PHINode &I);
  bool visitBranchInst(BranchInst &I);
  bool visitSwitchInst(SwitchInst &I);

  bool visitReturnInst(ReturnInst &I) {
    return emit(bitc::FUNC_CODE_INST_RET, {}, I.operands());
  }
  bool visitSelectInst(SelectInst &I) {
    return emit(bitc::FUNC_CODE_INST_VSELECT,
                {relative(I.getTrueValue()), relative(I.getFalseValue()),
                 relative(I.getCondition())});
  }
  bool visitExtractElementInst(ExtractElementInst &I) {
    return emit(bitc::FUNC_CODE_INST_EXTRACTELT, {}, I.operands());
  }
  bool visitInsertElementInst(InsertElementInst &I) {
    return emit(bitc::FUNC_CODE_INST_INSERTELT, {}, I.operands());
  }
  bool visitExtractValueInst(ExtractValueInst &I) {
    return emit(bitc::FUNC_CODE_INST_EXTRACTVAL,
                {relative(I.getOperand(0)), I.getIndices().front()});
  }
  bool visitAllocaInst(AllocaInst &I) {
    constexpr unsigned ExplicitType = 1 << 6;
    return emit(bitc::FUNC_CODE_INST_ALLOCA,
                {Numbers.Types[I.getAllocatedType()],
                 Numbers.getTypeOf(I.getArraySize()),
                 absolute(I.getArraySize()),
                 encode(I.getAlign()) | ExplicitType});
  }
  bool visitGetElementPtrInst(GetElementPtrInst &I) {
    return emit(bitc::FUNC_CODE_INST_GEP,
                {I.isInBounds(), Numbers.Types[I.getSourceElementType()]},
                I.operands());
  }
  bool visitLoadInst(LoadInst &I) {
    return emit(bitc::FUNC_CODE_INST_LOAD,
                {relative(I.getPointerOperand()), Numbers.getTypeOf(&I),
                 encode(I.getAlign()), I.isVolatile()});
  }
  bool visitStoreInst(StoreInst &I) {
    return emit(bitc::FUNC_CODE_INST_STORE,
                {relative(I.getPointerOperand()), relative(I.getValueOperand()),
                 encode(I.getAlign()), I.isVolatile()});
  }
  bool visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) {
    return emit(bitc::FUNC_CODE_INST_CMPXCHG, {}, I.operands(),
                {/*Volatile*/ 0, bitc::ORDERING_SEQCST, AllThreads,
                 bitc::ORDERING_SEQCST, /*Weak*/ 0});
  }
  bool visitCallInst(CallInst &I) {
    return emit(bitc::FUNC_CODE_INST_CALL,
                {/*Attributes*/ 0, 1 << bitc::CALL_EXPLICIT_TYPE,
                 Numbers.Types[I.getFunctionType()],
                 relative(I.getCalledOperand())},
                I.args());
  }

private:
  static constexpr unsigned AllThreads = 1;

  unsigned absolute(const Value *V) const {
    return isa<Constant>(V) ? Numbers.Values[V]
                            : Numbers.Values.items().size() + Locals[V];
  }
  unsigned relative(const Value *V) const { return Next - absolute(V); }

  bool emit(unsigned Code, const Record &Operands) {
    Stream.EmitRecord(Code, Operands);
    return true;
  }
  bool emit(unsigned Code, Record Head, User::op_range Values,
            ArrayRef<uint64_t> Tail = {}) {
    for (const Value *V : Values)
      Head.push_back(relative(V));
    append_range(Head, Tail);
    return emit(Code, Head);
  }
  void writeAttachments(const Function &F);

  BitstreamWriter &Stream;
  const Numbering &Numbers;
  Table<const Value *> Locals;
  Table<const BasicBlock *> Blocks;
  /// The number that the current instruction has if it has a value.
  unsigned Next = 0;
};

} // namespace

/// The code that \p Codes pairs with \p Key.
template <size_t N>
static std::optional<unsigned>
translate(const std::pair<unsigned, unsigned> (&Codes)[N], unsigned Key) {
  for (auto [From, To] : Codes)
    if (From == Key)
      return To;
  return std::nullopt;
}

/// DXIL's floating-point instructions are `fast`, or else precise.
static uint64_t encodeFastMath(const Instruction &I) {
  constexpr uint64_t Fast = bitc::UnsafeAlgebra | bitc::NoNaNs | bitc::NoInfs |
                            bitc::NoSignedZeros | bitc::AllowReciprocal;
  return isa<FPMathOperator>(I) && I.getFastMathFlags().any() ? Fast : 0;
}

bool FunctionWriter::visitBinaryOperator(BinaryOperator &I) {
  static constexpr std::pair<unsigned, unsigned> Codes[] = {
      {Instruction::Add, bitc::BINOP_ADD},
      {Instruction::FAdd, bitc::BINOP_ADD},
      {Instruction::Sub, bitc::BINOP_SUB},
      {Instruction::FSub, bitc::BINOP_SUB},
      {Instruction::Mul, bitc::BINOP_MUL},
      {Instruction::FMul, bitc::BINOP_MUL},
      {Instruction::SDiv, bitc::BINOP_SDIV},
      {Instruction::FDiv, bitc::BINOP_SDIV},
      {Instruction::SRem, bitc::BINOP_SREM},
      {Instruction::FRem, bitc::BINOP_SREM},
      {Instruction::UDiv, bitc::BINOP_UDIV},
      {Instruction::URem, bitc::BINOP_UREM},
      {Instruction::Shl, bitc::BINOP_SHL},
      {Instruction::LShr, bitc::BINOP_LSHR},
      {Instruction::AShr, bitc::BINOP_ASHR},
      {Instruction::And, bitc::BINOP_AND},
      {Instruction::Or, bitc::BINOP_OR},
      {Instruction::Xor, bitc::BINOP_XOR}};
  Record Tail{*translate(Codes, I.getOpcode())};
  if (uint64_t Flags = encodeFastMath(I))
    Tail.push_back(Flags);
  return emit(bitc::FUNC_CODE_INST_BINOP, {}, I.operands(), Tail);
}

bool FunctionWriter::visitCastInst(CastInst &I) {
  static constexpr std::pair<unsigned, unsigned> Codes[] = {
      {Instruction::Trunc, bitc::CAST_TRUNC},
      {Instruction::ZExt, bitc::CAST_ZEXT},
      {Instruction::SExt, bitc::CAST_SEXT},
      {Instruction::FPToUI, bitc::CAST_FPTOUI},
      {Instruction::FPToSI, bitc::CAST_FPTOSI},
      {Instruction::UIToFP, bitc::CAST_UITOFP},
      {Instruction::SIToFP, bitc::CAST_SITOFP},
      {Instruction::FPTrunc, bitc::CAST_FPTRUNC},
      {Instruction::FPExt, bitc::CAST_FPEXT},
      {Instruction::BitCast, bitc::CAST_BITCAST}};
  std::optional<unsigned> Code = translate(Codes, I.getOpcode());
  return Code && emit(bitc::FUNC_CODE_INST_CAST, {}, I.operands(),
                      {Numbers.getTypeOf(&I), *Code});
}

bool FunctionWriter::visitCmpInst(CmpInst &I) {
  Record Tail{I.getPredicate()};
  // `fast` would let a driver fold a test for NaN away.
  bool TestsForNaN = I.getPredicate() == CmpInst::FCMP_UNO ||
                     I.getPredicate() == CmpInst::FCMP_ORD ||
                     I.getOperand(0) == I.getOperand(1);
  if (uint64_t Flags = encodeFastMath(I); Flags && !TestsForNaN)
    Tail.push_back(Flags);
  return emit(bitc::FUNC_CODE_INST_CMP2, {}, I.operands(), Tail);
}

bool FunctionWriter::visitAtomicRMWInst(AtomicRMWInst &I) {
  static constexpr std::pair<unsigned, unsigned> Codes[] = {
      {AtomicRMWInst::Xchg, bitc::RMW_XCHG},
      {AtomicRMWInst::Add, bitc::RMW_ADD},
      {AtomicRMWInst::Sub, bitc::RMW_SUB},
      {AtomicRMWInst::And, bitc::RMW_AND},
      {AtomicRMWInst::Or, bitc::RMW_OR},
      {AtomicRMWInst::Xor, bitc::RMW_XOR},
      {AtomicRMWInst::Max, bitc::RMW_MAX},
      {AtomicRMWInst::Min, bitc::RMW_MIN},
      {AtomicRMWInst::UMax, bitc::RMW_UMAX},
      {AtomicRMWInst::UMin, bitc::RMW_UMIN}};
  std::optional<unsigned> Code = translate(Codes, I.getOperation());
  return Code && I.getType()->isIntegerTy() &&
         emit(bitc::FUNC_CODE_INST_ATOMICRMW_OLD, {}, I.operands(),
              {*Code, /*Volatile*/ 0, bitc::ORDERING_SEQCST, AllThreads});
}

bool FunctionWriter::visitPHINode(PHINode &I) {
  Record Operands{Numbers.getTypeOf(&I)};
  for (auto [Incoming, From] : zip(I.incoming_values(), I.blocks()))
    Operands.append({encodeSigned(int32_t(relative(Incoming))), Blocks[From]});
  return emit(bitc::FUNC_CODE_INST_PHI, Operands);
}

bool FunctionWriter::visitBranchInst(BranchInst &I) {
  Record Operands{Blocks[I.getSuccessor(0)]};
  if (I.isConditional())
    Operands.append({Blocks[I.getSuccessor(1)], relative(I.getCondition())});
  return emit(bitc::FUNC_CODE_INST_BR, Operands);
}

bool FunctionWriter::visitSwitchInst(SwitchInst &I) {
  Record Operands{Numbers.getTypeOf(I.getCondition()),
                  relative(I.getCondition()), Blocks[I.getDefaultDest()]};
  for (const auto &Case : I.cases())
    Operands.append(
        {absolute(Case.getCaseValue()), Blocks[Case.getCaseSuccessor()]});
  return emit(bitc::FUNC_CODE_INST_SWITCH, Operands);
}

void FunctionWriter::writeAttachments(const Function &F) {
  Stream.EnterSubblock(bitc::METADATA_ATTACHMENT_ID, /*CodeLen=*/3);
  uint64_t Position = 0;
  for (const Instruction &I : instructions(F)) {
    SmallVector<std::pair<unsigned, MDNode *>, 2> Attached;
    I.getAllMetadataOtherThanDebugLoc(Attached);
    Record Operands{Position++};
    for (auto [Kind, Node] : Attached)
      Operands.append({Kind, Numbers.Nodes[Node]});
    if (!Attached.empty())
      emit(bitc::METADATA_ATTACHMENT, Operands);
  }
  Stream.ExitBlock();
}

Error FunctionWriter::run(Function &F, const LineTables *Lines) {
  for (const Argument &Parameter : F.args())
    Locals.insert(&Parameter);
  for (const BasicBlock &Block : F) {
    Blocks.insert(&Block);
    for (const Instruction &I : Block)
      if (!I.getType()->isVoidTy())
        Locals.insert(&I);
  }

  Stream.EnterSubblock(bitc::FUNCTION_BLOCK_ID, /*CodeLen=*/3);
  emit(bitc::FUNC_CODE_DECLAREBLOCKS, {F.size()});
  Next = Numbers.Values.items().size() + F.arg_size();
  const Instruction *Unsupported = nullptr;
  for (Instruction &I : instructions(F)) {
    if (!visit(I) && !Unsupported)
      Unsupported = &I;
    if (Lines)
      Lines->writeLocation(Stream, I);
    Next += !I.getType()->isVoidTy();
  }
  writeAttachments(F);
  Stream.ExitBlock();
  if (Unsupported)
    return makeError(Twine("this use of '") + Unsupported->getOpcodeName() +
                         "' is not supported in DXIL",
                     *Unsupported);
  return Error::success();
}

Error writeFunctionBlock(BitstreamWriter &Stream, const Numbering &Numbers,
                         const LineTables *Lines, const Function &F) {
  // InstVisitor has no const form.
  return FunctionWriter(Stream, Numbers).run(const_cast<Function &>(F), Lines);
}

} // namespace f16::shader::dxil
