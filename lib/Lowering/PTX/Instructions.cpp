//===- Instructions.cpp - The PTX instructions that IR can say ------------===//
//
// Left out are those whose meaning IR cannot give in a step or two: saturation,
// directed rounding, comparisons of pairs, and min and max, which order zeros.
//
//===----------------------------------------------------------------------===//

#include "PTX.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// PTX's types, one bit each.
enum Types : unsigned {
  F16 = 1 << 0,
  BF16 = 1 << 1,
  Pair = 1 << 2,
  F32 = 1 << 3,
  F64 = 1 << 4,
  Signed = 1 << 5,
  Unsigned = 1 << 6,
  Bits = 1 << 7,
  Scalar = F16 | BF16,
  Any16 = Scalar | Pair,
  Integer = Signed | Unsigned | Bits,
};

struct PTXType {
  unsigned Kind = 0;
  Type *InIR = nullptr;
};

PTXType parseType(StringRef Name, LLVMContext &C) {
  const bool IsPair = Name.consume_back("x2");
  if (Name == "f16" || Name == "bf16") {
    Type *Lane = Name == "f16" ? Type::getHalfTy(C) : Type::getBFloatTy(C);
    return IsPair ? PTXType{Pair, FixedVectorType::get(Lane, 2)}
                  : PTXType{Lane->isHalfTy() ? F16 : BF16, Lane};
  }
  unsigned Width = 0;
  if (IsPair || Name.substr(1).getAsInteger(10, Width) ||
      !is_contained({16U, 32U, 64U}, Width))
    return {};
  if (Name.front() == 'f')
    return Width == 32 ? PTXType{F32, Type::getFloatTy(C)}
                       : PTXType{F64, Type::getDoubleTy(C)};
  return {StringSwitch<unsigned>(Name.take_front())
              .Case("s", Signed)
              .Case("u", Unsigned)
              .Case("b", Bits)
              .Default(0),
          Type::getIntNTy(C, Width)};
}

enum class Form {
  Copy,
  Binary,     ///< Code is the opcode.
  Contracted, ///< The same, and ptxas may fuse it.
  Negate,
  Call,   ///< Code is the intrinsic.
  Cast,   ///< Code is the opcode.
  Pack,   ///< Narrows two floats, the high one first.
  Test,   ///< A comparison that gives a predicate.
  OneIf,  ///< A comparison that gives 1.0 or 0.0.
  Choose, ///< By the predicate that comes last.
};

struct Row {
  StringLiteral Name; ///< Without its types, or its comparison.
  unsigned Result;
  unsigned Source; ///< Zero if the mnemonic has one type.
  unsigned Operands;
  Form How;
  unsigned Code = 0;
};

// clang-format off
constexpr Row Table[] = {
    {"mov",    Integer | F32, 0, 1, Form::Copy},
    {"selp",   Integer,       0, 3, Form::Choose},

    {"add",    Any16, 0, 2, Form::Contracted, Instruction::FAdd},
    {"sub",    Any16, 0, 2, Form::Contracted, Instruction::FSub},
    {"mul",    Any16, 0, 2, Form::Contracted, Instruction::FMul},
    {"add.rn", Any16, 0, 2, Form::Binary,     Instruction::FAdd},
    {"sub.rn", Any16, 0, 2, Form::Binary,     Instruction::FSub},
    {"mul.rn", Any16, 0, 2, Form::Binary,     Instruction::FMul},
    {"fma.rn", Any16, 0, 3, Form::Call,       Intrinsic::fma},
    {"abs",    Any16, 0, 1, Form::Call,       Intrinsic::fabs},
    {"neg",    Any16, 0, 1, Form::Negate},

    {"setp",   Scalar, 0,   2, Form::Test},
    {"set",    F32,    F32, 2, Form::OneIf},

    {"cvt",    F32,    Scalar,    1, Form::Cast, Instruction::FPExt},
    {"cvt.rn", Scalar, F32 | F64, 1, Form::Cast, Instruction::FPTrunc},
    {"cvt.rn", F16,    Signed,    1, Form::Cast, Instruction::SIToFP},
    {"cvt.rn", F16,    Unsigned,  1, Form::Cast, Instruction::UIToFP},
    {"cvt.rn", Pair,   F32,       2, Form::Pack},

    // The middles of hrcp, hsqrt and hrsqrt.
    {"rcp.approx.ftz",   F32, 0, 1, Form::Call, Intrinsic::nvvm_rcp_approx_ftz_f},
    {"sqrt.approx",      F32, 0, 1, Form::Call, Intrinsic::nvvm_sqrt_approx_f},
    {"sqrt.approx.ftz",  F32, 0, 1, Form::Call, Intrinsic::nvvm_sqrt_approx_ftz_f},
    {"rsqrt.approx",     F32, 0, 1, Form::Call, Intrinsic::nvvm_rsqrt_approx_f},
    {"rsqrt.approx.ftz", F32, 0, 1, Form::Call, Intrinsic::nvvm_rsqrt_approx_ftz_f},
};

constexpr std::pair<StringLiteral, CmpInst::Predicate> Comparisons[] = {
    {".eq", CmpInst::FCMP_OEQ}, {".equ", CmpInst::FCMP_UEQ},
    {".ne", CmpInst::FCMP_ONE}, {".neu", CmpInst::FCMP_UNE},
    {".lt", CmpInst::FCMP_OLT}, {".ltu", CmpInst::FCMP_ULT},
    {".le", CmpInst::FCMP_OLE}, {".leu", CmpInst::FCMP_ULE},
    {".gt", CmpInst::FCMP_OGT}, {".gtu", CmpInst::FCMP_UGT},
    {".ge", CmpInst::FCMP_OGE}, {".geu", CmpInst::FCMP_UGE},
    {".num", CmpInst::FCMP_ORD}, {".nan", CmpInst::FCMP_UNO},
};
// clang-format on

Value *build(IRBuilderBase &B, Form How, unsigned Code, Type *Result,
             ArrayRef<Value *> In) {
  switch (How) {
  case Form::Copy:
    return In[0];
  case Form::Binary:
  case Form::Contracted: {
    FastMathFlags Flags;
    Flags.setAllowContract(How == Form::Contracted);
    return B.CreateBinOpFMF(Instruction::BinaryOps(Code), In[0], In[1], Flags);
  }
  case Form::Negate:
    return B.CreateFNeg(In[0]);
  case Form::Call:
    return B.CreateIntrinsic(Result, Code, In);
  case Form::Cast:
    return B.CreateCast(Instruction::CastOps(Code), In[0], Result);
  case Form::Pack: {
    Value *Both = PoisonValue::get(Result);
    for (uint64_t Lane : {0, 1})
      Both = B.CreateInsertElement(
          Both, B.CreateFPTrunc(In[1 - Lane], Result->getScalarType()), Lane);
    return Both;
  }
  case Form::Test:
    return B.CreateFCmp(CmpInst::Predicate(Code), In[0], In[1]);
  case Form::OneIf:
    return B.CreateUIToFP(B.CreateFCmp(CmpInst::Predicate(Code), In[0], In[1]),
                          Result);
  case Form::Choose:
    return B.CreateSelect(In[2], In[0], In[1]);
  }
  llvm_unreachable("each form is handled");
}

/// Takes the type off the end of \p Name, if there is one.
PTXType takeType(StringRef &Name, LLVMContext &C) {
  auto [Rest, Last] = Name.rsplit('.');
  const PTXType Found = parseType(Last, C);
  if (Found.Kind)
    Name = Rest;
  return Found;
}

} // namespace

std::optional<PTXInstruction> findPTXInstruction(StringRef Mnemonic,
                                                 LLVMContext &C) {
  const PTXType Source = takeType(Mnemonic, C);
  const PTXType First = takeType(Mnemonic, C);
  const PTXType Result = First.Kind ? First : Source;
  const auto *Comparison = find_if(Comparisons, [&](const auto &Known) {
    return Mnemonic.consume_back(Known.first);
  });
  const bool Compares = Comparison != std::end(Comparisons);
  for (const Row &R : Table) {
    if (R.Name != Mnemonic || !(R.Result & Result.Kind) ||
        !(First.Kind ? R.Source & Source.Kind : !R.Source) ||
        Compares != (R.How == Form::Test || R.How == Form::OneIf))
      continue;
    const unsigned Code = Compares ? unsigned(Comparison->second) : R.Code;
    PTXInstruction Found{R.How == Form::Test ? Type::getInt1Ty(C) : Result.InIR,
                         SmallVector<Type *, 3>(R.Operands, Source.InIR),
                         [=](IRBuilderBase &B, ArrayRef<Value *> In) {
                           return build(B, R.How, Code, Result.InIR, In);
                         }};
    if (R.How == Form::Choose)
      Found.Operands.back() = Type::getInt1Ty(C);
    return Found;
  }
  return std::nullopt;
}

} // namespace f16::lowering
