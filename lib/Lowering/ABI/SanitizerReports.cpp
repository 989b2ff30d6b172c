//===- SanitizerReports.cpp - 16-bit values in UBSan's reports ------------===//
//
// UBSan's runtime aborts when asked to print a float of 16 bits. It gets the
// value as a float instead, under the name of the original type.
//
//===----------------------------------------------------------------------===//

#include "ABI.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The fields of the runtime's description of a conversion, and of a type.
enum { Location, SourceType, ResultType, NumConversionFields };
enum { Kind, Width, Name, NumTypeFields };
constexpr unsigned FloatKind = 1;

/// The initialiser of \p V, if that is a global structure of \p NumFields.
ConstantStruct *fieldsOf(Value *V, unsigned NumFields) {
  auto *Global = dyn_cast<GlobalVariable>(V->stripPointerCasts());
  auto *Fields = Global && Global->hasInitializer()
                     ? dyn_cast<ConstantStruct>(Global->getInitializer())
                     : nullptr;
  return Fields && Fields->getNumOperands() == NumFields ? Fields : nullptr;
}

Constant *withField(ConstantStruct &Fields, unsigned Index, Constant *Value) {
  SmallVector<Constant *> All;
  for (Use &Field : Fields.operands())
    All.push_back(Field.getOperandNo() == Index ? Value
                                                : cast<Constant>(Field));
  return ConstantStruct::get(Fields.getType(), All);
}

bool holds(ConstantStruct &Fields, unsigned Index, unsigned Value) {
  auto *Field = dyn_cast<ConstantInt>(Fields.getOperand(Index));
  return Field && Field->equalsInt(Value);
}

bool widenReport(CallBase &Report) {
  ConstantStruct *Conversion =
      fieldsOf(Report.getArgOperand(0), NumConversionFields);
  ConstantStruct *Source =
      Conversion ? fieldsOf(Conversion->getOperand(SourceType), NumTypeFields)
                 : nullptr;
  if (!Source || !holds(*Source, Kind, FloatKind) || !holds(*Source, Width, 16))
    return false;
  // Only the name tells the formats apart: '__bf16', or 'T' (aka '__bf16').
  StringRef Spelling =
      cast<ConstantDataArray>(Source->getOperand(Name))->getAsCString();
  Format Fmt = Spelling.rtrim("')").ends_with("__bf16") ? BFloat : Half;

  IRBuilder<> B(&Report);
  B.setIsFPConstrained(Report.isStrictFP());
  Value *Handle = Report.getArgOperand(1);
  Value *Narrow = B.CreateBitCast(B.CreateTrunc(Handle, B.getInt16Ty()),
                                  Fmt.type(B.getContext()));
  Value *Bits =
      B.CreateBitCast(B.CreateFPExt(Narrow, B.getFloatTy()), B.getInt32Ty());
  Report.setArgOperand(1, B.CreateZExt(Bits, Handle->getType()));

  // Other checks may share the description of the type.
  auto *Wide = new GlobalVariable(
      *Report.getModule(), Source->getType(), /*isConstant=*/true,
      GlobalValue::PrivateLinkage, withField(*Source, Width, B.getInt16(32)));
  Wide->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  cast<GlobalVariable>(Report.getArgOperand(0)->stripPointerCasts())
      ->setInitializer(withField(*Conversion, SourceType, Wide));
  return true;
}

} // namespace

bool widenSanitizerReports(Module &M) {
  bool Changed = false;
  for (StringRef Handler : {"__ubsan_handle_float_cast_overflow",
                            "__ubsan_handle_float_cast_overflow_abort"})
    if (Function *F = M.getFunction(Handler))
      for (User *U : F->users())
        if (auto *Report = dyn_cast<CallBase>(U);
            Report && Report->arg_size() == 2 &&
            Report->getArgOperand(1)->getType()->getScalarSizeInBits() >= 32)
          Changed |= widenReport(*Report);
  return Changed;
}

} // namespace f16::lowering
