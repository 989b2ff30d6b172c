//===- Spell.cpp - 16-bit arithmetic as inline PTX ------------------------===//

#include "PTX.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::lowering {
namespace {

const char *registerOf(const Type *T) {
  return T->isFloatTy() ? "f" : T->isIntegerTy(32) ? "r" : "h";
}

Value *assembly(IRBuilderBase &B, const Twine &Mnemonic, Type *Result,
                ArrayRef<Value *> Operands) {
  std::string Text = (Mnemonic + " $0").str();
  std::string Constraints = std::string("=") + registerOf(Result);
  SmallVector<Type *, 3> Types;
  for (Value *Operand : Operands) {
    Types.push_back(Operand->getType());
    Text += ", $" + utostr(Types.size());
    Constraints += std::string(",") + registerOf(Types.back());
  }
  CallInst *Call = B.CreateCall(
      InlineAsm::get(FunctionType::get(Result, Types, false), Text + ";",
                     Constraints, /*hasSideEffects=*/false),
      Operands);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  return Call;
}

/// \p Op on its own operands, two lanes at a time.
Value *spellInPlace(const Operation &Op, const Target &T) {
  IRBuilder<> B(Op.Inst);
  Type *Result = Op.Inst->getType();
  auto Spell = [&](Type *Part, function_ref<Value *(Value *)> Take) {
    SmallVector<Value *, 3> Words;
    for (Value *Operand :
         drop_end(Op.Inst->operand_values(), isa<CallInst>(Op.Inst)))
      Words.push_back(numerics::bitCast(
          B, Take(Operand), B.getIntNTy(Part->getPrimitiveSizeInBits())));
    return B.CreateBitCast(spell(B, Op, Words, T), Part);
  };
  auto *Shape = dyn_cast<FixedVectorType>(Result);
  if (!Shape || Shape->getNumElements() == 2)
    return Spell(Result, [](Value *Whole) { return Whole; });
  const int Last = int(Shape->getNumElements()) - 1;
  Value *All = PoisonValue::get(Shape);
  for (int Low = 0; Low <= Last; Low += 2) {
    const int High = std::min(Low + 1, Last);
    Value *Pair = Spell(FixedVectorType::get(Shape->getElementType(), 2),
                        [&](Value *Whole) {
                          return B.CreateShuffleVector(Whole, {Low, High});
                        });
    for (int Lane = Low; Lane <= High; ++Lane)
      All = B.CreateInsertElement(All, B.CreateExtractElement(Pair, Lane - Low),
                                  Lane);
  }
  return All;
}

} // namespace

Value *spell(IRBuilderBase &B, const Operation &Op, ArrayRef<Value *> Operands,
             const Target &T) {
  const bool Narrows = Op.Kind == op::Narrow;
  Type *Word = Narrows ? B.getInt32Ty() : Operands[0]->getType();
  const std::string Suffix = std::string(Op.Fmt.isHalf() ? ".f16" : ".bf16") +
                             (Word->isIntegerTy(32) ? "x2" : "");
  if (Narrows)
    return assembly(B, "cvt.rn" + Suffix + ".f32", Word, Operands);
  if (Op.Kind == op::FMA)
    return assembly(B, "fma.rn" + Suffix, Word, Operands);
  // Without .rn, ptxas may fuse it.
  if (Op.Fmt.isHalf() || T.has("sm_90"))
    return assembly(B,
                    Op.name().drop_front() +
                        (Op.flags().allowContract() ? "" : ".rn") + Suffix,
                    Word, Operands);

  // Before that, bfloats have only the fused instruction.
  auto Number = [&](int Bits) {
    return ConstantInt::get(
        Word, APInt::getSplat(Word->getIntegerBitWidth(), APInt(16, Bits)));
  };
  Value *X = Operands[0], *Y = Operands[1];
  if (Op.Kind == op::Mul)
    return assembly(B, "fma.rn" + Suffix, Word,
                    {X, Y, Number(Format::SignBit)});
  const int Sign = Op.Opcode == Instruction::FSub ? Format::SignBit : 0;
  return assembly(B, "fma.rn" + Suffix, Word,
                  {Y, Number(Sign | BFloat.one()), X});
}

bool keepSubnormals(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!T.is(Family::NVPTX) || !T.flushesFloat() ||
      !C.options().EmitsMachineCode)
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const std::optional<Operation> Op = classify(I);
    if (!Op || !(Op->Kind & (op::Add | op::Mul | op::FMA)) || Op->isStrict() ||
        Op->mayApproximate() || !T.has(Op->Fmt.isHalf() ? "sm_53" : "sm_80"))
      continue;
    I.replaceAllUsesWith(spellInPlace(*Op, T));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace f16::lowering
