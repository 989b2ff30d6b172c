//===- InlineAssembly.cpp - 16-bit operands of inline assembly ------------===//
//
// A back end puts a type only in the registers where it computes with it. So an
// operand gets a type that its constraint takes, with its bits at the low end:
//   asm "=x,0"(half)  ->  asm "=x,0"(float)
//
//===----------------------------------------------------------------------===//

#include "../Retype.h"
#include "ABI.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace f16::lowering {
namespace {

using Constraint = InlineAsm::ConstraintInfo;

/// The codes in all of the alternatives of \p C.
SmallVector<StringRef> codesOf(const Constraint &C) {
  SmallVector<StringRef> Codes(C.Codes.begin(), C.Codes.end());
  for (const InlineAsm::SubConstraintInfo &Other : C.multipleAlternatives)
    append_range(Codes, Other.Codes);
  return Codes;
}

bool isFloatRegister(StringRef Code, const Triple &T) {
  if (T.isX86())
    return is_contained({"x", "v", "Yz", "Yi", "Yt", "Y2"}, Code) ||
           Code.substr(2).starts_with("mm");
  if (T.isPPC() && is_contained({"d", "v", "wa", "ws", "ww"}, Code))
    return true;
  return Code == "f" || Code == "cf" ||
         (Code.starts_with("{") && Code.ltrim("{$").starts_with("f") &&
          !Code.contains("fp"));
}

class OperandRetyper {
public:
  OperandRetyper(CallBase &Asm, const Target &T)
      : Asm(Asm), T(T), Machine(Asm.getModule()->getTargetTriple()), B(&Asm) {}

  bool run();

private:
  Type *carrier(Type *Operand, const Constraint &C);
  Type *floatCarrier(Type *Operand);
  Value *convert(Value *V, Type *To);
  void redirectOutput(unsigned Argument, Type *Carrier);
  void replaceResult(CallBase &New);

  CallBase &Asm;
  const Target &T;
  const Triple &Machine;
  IRBuilder<> B;
};

Type *OperandRetyper::floatCarrier(Type *Operand) {
  // PowerPC would convert a float to the double that its registers hold.
  if (Operand->getPrimitiveSizeInBits() > 32 || Machine.isPPC())
    return B.getDoubleTy();
  return B.getFloatTy();
}

Type *OperandRetyper::carrier(Type *Operand, const Constraint &C) {
  std::optional<Format> Fmt = Format::of(Operand);
  if (!Fmt || Operand->isScalableTy() ||
      (T.options().OnlyEmulated && T.abiHas(*Fmt)))
    return Operand;
  SmallVector<StringRef> Codes = codesOf(C);
  // Memory takes any type, and a constant must keep its own. An x87 register
  // holds a value and not its bits, so there Clang's error stands.
  StringRef Untouched = Machine.isX86() ? "moV<>EFtuf" : "moV<>EFQ";
  if (all_of(Codes, [&](StringRef Code) { return Untouched.contains(Code); }))
    return Operand;

  unsigned Bits = Operand->getPrimitiveSizeInBits();
  if (T.is(Family::AArch64))
    return is_contained(Codes, "x") && Bits == 16
               ? FixedVectorType::get(B.getInt16Ty(), 8)
               : Operand;
  if (T.is(Family::ARM) || T.is(Family::SystemZ) || T.is(Family::NVPTX) ||
      T.is(Family::SPIRV) || (T.is(Family::AMDGPU) && Fmt->isHalf()))
    return Operand;
  // These need no help, and a carrier would cost moves.
  if (Operand->isHalfTy() && T.trusts(op::Move, Half) &&
      all_of(Codes, [&](StringRef Code) {
        return Code == (Machine.isX86() ? "v" : "f");
      }))
    return Operand;
  if (Bits > 64 || !isPowerOf2_32(Bits) || T.is(Family::AMDGPU) ||
      is_contained(Codes, "vr"))
    return Operand->getWithNewType(B.getInt16Ty());
  if (any_of(Codes,
             [&](StringRef Code) { return isFloatRegister(Code, Machine); }))
    return floatCarrier(Operand);
  return B.getIntNTy(Machine.isWasm() ? std::max(Bits, 32U) : Bits);
}

/// \p V with as many of its low bits as \p To has.
Value *OperandRetyper::convert(Value *V, Type *To) {
  unsigned FromBits = V->getType()->getPrimitiveSizeInBits();
  unsigned ToBits = To->getPrimitiveSizeInBits();
  if (FromBits == ToBits)
    return reinterpret(B, V, To);
  if (To->isVectorTy() && FromBits == 16)
    return B.CreateInsertElement(Constant::getNullValue(To),
                                 reinterpret(B, V, B.getInt16Ty()),
                                 B.getInt32(0));
  if (V->getType()->isVectorTy() && ToBits == 16)
    return B.CreateBitCast(B.CreateExtractElement(V, B.getInt32(0)), To);

  Value *Bits = B.CreateZExtOrTrunc(reinterpret(B, V, B.getIntNTy(FromBits)),
                                    B.getIntNTy(ToBits));
  // These read a narrow float as a NaN unless the bits above it are set.
  if (ToBits > FromBits && (T.is(Family::RISCV) || T.is(Family::LoongArch)))
    Bits = B.CreateOr(Bits, APInt::getBitsSetFrom(ToBits, FromBits));
  return B.CreateBitCast(Bits, To);
}

/// An output that may be memory or a register goes through a pointer. A wider
/// carrier needs room of its own, which is copied out afterwards.
void OperandRetyper::redirectOutput(unsigned Argument, Type *Carrier) {
  Type *Operand = Asm.getParamElementType(Argument);
  Asm.removeParamAttr(Argument, Attribute::ElementType);
  Asm.addParamAttr(Argument, Attribute::get(B.getContext(),
                                            Attribute::ElementType, Carrier));
  if (Carrier->getPrimitiveSizeInBits() == Operand->getPrimitiveSizeInBits())
    return;
  Value *Home = Asm.getArgOperand(Argument);
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPointPastAllocas(Asm.getFunction());
  Value *Room = B.CreateAlloca(Carrier);
  Asm.setArgOperand(Argument, Room);
  B.SetInsertPoint(Asm.getNextNode());
  Type *Bits = B.getIntNTy(Operand->getPrimitiveSizeInBits());
  B.CreateAlignedStore(convert(B.CreateLoad(Carrier, Room), Bits), Home,
                       Align(2));
}

/// Converts the outputs of \p New back, for the users of the old statement.
void OperandRetyper::replaceResult(CallBase &New) {
  auto Restore = [&]() -> Value * {
    auto *Outputs = dyn_cast<StructType>(Asm.getType());
    if (!Outputs)
      return convert(&New, Asm.getType());
    Value *Result = PoisonValue::get(Outputs);
    for (auto [Index, Output] : enumerate(Outputs->elements()))
      Result = B.CreateInsertValue(
          Result, convert(B.CreateExtractValue(&New, Index), Output), Index);
    return Result;
  };
  if (New.getType() == Asm.getType())
    return Asm.replaceAllUsesWith(&New);
  if (!Asm.isTerminator())
    return Asm.replaceAllUsesWith(Restore());
  for (Use &U : make_early_inc_range(Asm.uses())) {
    B.SetInsertPoint(cast<StoreInst>(U.getUser()));
    U = Restore();
  }
}

bool OperandRetyper::run() {
  auto *Old = cast<InlineAsm>(Asm.getCalledOperand());
  InlineAsm::ConstraintInfoVector Constraints = Old->ParseConstraints();
  SmallVector<Type *> Results, Parameters(Old->getFunctionType()->params());
  if (Asm.getType()->isStructTy())
    append_range(Results, Asm.getType()->subtypes());
  else
    Results.push_back(Asm.getType());

  bool Changed = false;
  unsigned Result = 0, Argument = 0;
  for (const Constraint &C : Constraints) {
    if (C.Type != InlineAsm::isInput && C.Type != InlineAsm::isOutput)
      continue;
    // An input that is tied to an output shares its register.
    SmallVector<StringRef> Codes = codesOf(C);
    unsigned Tie = 0;
    bool IsTied = !Codes.empty() && !Codes[0].getAsInteger(10, Tie);
    const Constraint &Place = IsTied ? Constraints[Tie] : C;
    if (!C.isIndirect) {
      Type *&Slot = C.hasArg() ? Parameters[Argument] : Results[Result++];
      Slot = carrier(Slot, Place);
    } else if (Type *Operand = Asm.getParamElementType(Argument);
               C.Type == InlineAsm::isOutput && !Asm.isTerminator() &&
               carrier(Operand, C) != Operand) {
      redirectOutput(Argument, carrier(Operand, C));
      Changed = true;
    }
    Argument += C.hasArg();
  }

  auto *Signature = FunctionType::get(
      Asm.getType()->isStructTy() ? StructType::get(B.getContext(), Results)
                                  : Results[0],
      Parameters, /*isVarArg=*/false);
  if (Signature == Old->getFunctionType())
    return Changed;
  // The outputs of "asm goto" get a store on each of its edges to convert at.
  if (Asm.isTerminator() && Signature->getReturnType() != Asm.getType())
    DemoteRegToStack(Asm);

  auto *New = cast<CallBase>(Asm.clone());
  if (isa<FPMathOperator>(New))
    New->copyFastMathFlags(FastMathFlags());
  New->removeRetAttr(Attribute::NoFPClass);
  New->mutateFunctionType(Signature);
  New->setCalledOperand(
      InlineAsm::get(Signature, Old->getAsmString(), Old->getConstraintString(),
                     Old->hasSideEffects(), Old->isAlignStack(),
                     Old->getDialect(), Old->canThrow()));
  for (auto [Value, Parameter] : zip(New->args(), Parameters))
    Value = convert(Value, Parameter);
  B.Insert(New);
  replaceResult(*New);
  Asm.eraseFromParent();
  return true;
}

bool has16BitOperand(const CallBase &Asm) {
  auto Is16Bits = [](Type *T) { return T && Format::of(T); };
  return Is16Bits(Asm.getType()) ||
         any_of(Asm.getType()->subtypes(), Is16Bits) ||
         any_of(Asm.args(), [&](const Use &U) {
           return Is16Bits(U->getType()) ||
                  Is16Bits(Asm.getParamElementType(U.getOperandNo()));
         });
}

} // namespace

bool mendMaskOutputs(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<FPTruncInst>(I) || !Format::of(I.getType()) ||
        !I.getOperand(0)->getType()->isIntOrIntVectorTy(1))
      continue;
    I.replaceAllUsesWith(
        IRBuilder<>(&I).CreateBitCast(I.getOperand(0), I.getType()));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool retypeAssemblyOperands(Function &F, const Target &T) {
  SmallVector<CallBase *> Statements;
  for (Instruction &I : instructions(F))
    if (auto *Asm = dyn_cast<CallBase>(&I);
        Asm && Asm->isInlineAsm() && has16BitOperand(*Asm))
      Statements.push_back(Asm);
  bool Changed = false;
  for (CallBase *Asm : Statements)
    Changed |= OperandRetyper(*Asm, T).run();
  return Changed;
}

} // namespace f16::lowering
