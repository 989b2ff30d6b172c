//===- Lift.cpp - Reading a piece of inline PTX ---------------------------===//
//
// The statements are run one by one on registers that hold IR values. The
// first thing that is not understood ends it.
//
//===----------------------------------------------------------------------===//

#include "PTX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Splits "a, {b, c}, d" into three.
SmallVector<StringRef> splitOperands(StringRef Text) {
  SmallVector<StringRef> Parts;
  while (!(Text = Text.ltrim()).empty()) {
    const size_t End = Text.find(',', Text.front() == '{' ? Text.find('}') : 0);
    Parts.push_back(Text.take_front(End).rtrim());
    Text = Text.substr(End).substr(1);
  }
  return Parts;
}

/// The two parts of "{low, high}", or none.
SmallVector<StringRef> splitPair(StringRef Text) {
  if (!Text.consume_front("{") || !Text.consume_back("}"))
    return {};
  return splitOperands(Text);
}

class Lifter {
public:
  Lifter(CallInst &Call, SmallVectorImpl<Instruction *> &Made)
      : Call(Call), B(Call.getContext(), TargetFolder(Call.getDataLayout()),
                      IRBuilderCallbackInserter(
                          [&Made](Instruction *I) { Made.push_back(I); })) {
    B.SetInsertPoint(&Call);
  }

  /// What the assembly computes, or null.
  Value *lift() {
    return bindOperands() && runAll() ? read("$0", Call.getType()) : nullptr;
  }

private:
  const InlineAsm &assembly() const {
    return *cast<InlineAsm>(Call.getCalledOperand());
  }

  /// Takes one output, and inputs in registers of their own width.
  bool bindOperands() {
    const InlineAsm::ConstraintInfoVector All = assembly().ParseConstraints();
    if (All.size() != Call.arg_size() + 1 || All[0].Type != InlineAsm::isOutput)
      return false;
    for (auto [Index, Constraint] : enumerate(All)) {
      Value *Operand = Index ? Call.getArgOperand(Index - 1) : &Call;
      if (Constraint.isIndirect || Constraint.Codes.size() != 1)
        return false;
      const bool IsTied = Constraint.Codes[0] == "0";
      const unsigned Width =
          StringSwitch<unsigned>((IsTied ? All[0] : Constraint).Codes[0])
              .Case("h", 16)
              .Cases({"r", "f"}, 32)
              .Cases({"l", "d"}, 64)
              .Default(0);
      if (!Width || Operand->getType()->getPrimitiveSizeInBits() != Width)
        return false;
      Registers["$" + utostr(IsTied ? 0 : Index)] = Index ? Operand : nullptr;
    }
    return true;
  }

  bool runAll() {
    StringRef Text = StringRef(assembly().getAsmString()).trim();
    // Outside braces, other assembly could use a register that this declares.
    const bool IsScoped = Text.consume_front("{") && Text.consume_back("}");
    return all_of(split(Text, ';'), [&](StringRef Statement) {
      Statement = Statement.trim();
      if (Statement.consume_front(".reg"))
        return IsScoped && declare(Statement.ltrim());
      return Statement.empty() || run(Statement);
    });
  }

  /// \p Text is such as ".b16 low, high".
  bool declare(StringRef Text) {
    return all_of(splitOperands(Text.drop_until(isSpace)), [&](StringRef Name) {
      return Registers.try_emplace(Name, nullptr).second;
    });
  }

  bool run(StringRef Statement) {
    const StringRef Mnemonic = Statement.take_until(isSpace);
    const SmallVector<StringRef> Operands =
        splitOperands(Statement.drop_until(isSpace));
    const std::optional<PTXInstruction> Known =
        findPTXInstruction(Mnemonic, Call.getContext());
    if (!Known || Operands.size() != Known->Operands.size() + 1)
      return false;
    SmallVector<Value *, 3> Values;
    for (auto [Text, Wanted] : zip(drop_begin(Operands), Known->Operands))
      Values.push_back(read(Text, Wanted));
    if (is_contained(Values, nullptr))
      return false;
    Value *Result = Known->Build(B, Values);
    // The builder folds no call.
    if (auto *I = dyn_cast<IntrinsicInst>(Result))
      if (Constant *Folded = ConstantFoldInstruction(I, I->getDataLayout()))
        Result = Folded;
    return write(Operands[0], Result);
  }

  Value *read(StringRef Text, Type *As) {
    if (const auto Parts = splitPair(Text); Parts.size() == 2)
      return As->isIntegerTy(32) ? pack(read(Parts[0], B.getInt16Ty()),
                                        read(Parts[1], B.getInt16Ty()))
                                 : nullptr;
    if (uint64_t Number = 0; !Text.rtrim('U').getAsInteger(0, Number))
      return As->isIntegerTy() && isUIntN(As->getIntegerBitWidth(), Number)
                 ? ConstantInt::get(As, Number)
                 : nullptr;
    Value *Held = Registers.lookup(Text);
    return Held && CastInst::isBitCastable(Held->getType(), As)
               ? B.CreateBitCast(Held, As)
               : nullptr;
  }

  Value *pack(Value *Low, Value *High) {
    if (!Low || !High)
      return nullptr;
    // This widens a bfloat.
    if (Low == B.getInt16(0))
      return B.CreateShl(B.CreateZExt(High, B.getInt32Ty()), 16);
    return packLanes(B, Low, High);
  }

  bool write(StringRef Text, Value *Result) {
    if (const auto Parts = splitPair(Text); Parts.size() == 2) {
      if (!Result->getType()->isIntegerTy(32))
        return false;
      Value *Pair =
          B.CreateBitCast(Result, FixedVectorType::get(B.getInt16Ty(), 2));
      return write(Parts[0], B.CreateExtractElement(Pair, uint64_t(0))) &&
             write(Parts[1], B.CreateExtractElement(Pair, 1));
    }
    const auto Found = Registers.find(Text);
    if (Found == Registers.end() || (Text.starts_with("$") && Text != "$0"))
      return false;
    Found->second = Result;
    return true;
  }

  CallInst &Call;
  /// Null for one that is not yet written.
  StringMap<Value *> Registers;
  IRBuilder<TargetFolder, IRBuilderCallbackInserter> B;
};

/// The text of \p I, if it is assembly that only computes a value.
StringRef pureAssembly(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Piece =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Piece && !Piece->hasSideEffects() && !Call->isStrictFP()
             ? Piece->getAsmString()
             : "";
}

} // namespace

bool has16BitAssembly(Function &F) {
  return any_of(instructions(F),
                [](Instruction &I) { return pureAssembly(I).contains("f16"); });
}

Value *liftAssembly(Instruction &I, SmallVectorImpl<Instruction *> &Made) {
  return pureAssembly(I).empty() ? nullptr
                                 : Lifter(cast<CallInst>(I), Made).lift();
}

Value *packLanes(IRBuilderBase &B, Value *Low, Value *High) {
  Value *Pair = PoisonValue::get(FixedVectorType::get(B.getInt16Ty(), 2));
  Pair = B.CreateInsertElement(Pair, Low, uint64_t(0));
  return B.CreateBitCast(B.CreateInsertElement(Pair, High, 1), B.getInt32Ty());
}

} // namespace f16::lowering
