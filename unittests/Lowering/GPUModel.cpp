//===- GPUModel.cpp - GPU instructions as plain IR ------------------------===//
//
// After NVIDIA's PTX manual and AMD's instruction set manuals.
//
//===----------------------------------------------------------------------===//

#include "GPUModel.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::test {
namespace {

class Model : public IRBuilder<> {
public:
  explicit Model(Module &M) : IRBuilder(M.getContext()), M(M) {}

  /// Null for a call that needs no model.
  Value *replacement(CallInst &Call);
  /// Moves a float quotient or root by as much as OpenCL allows.
  void loosen(Instruction &I);
  int LargestError = 0;

private:
  static Value *number(Value *Shape, double N) {
    return ConstantFP::get(Shape->getType(), N);
  }
  Value *is(Value *X, FPClassTest Classes) {
    return createIsFPClass(X, Classes);
  }
  Value *bits(Value *X) { return CreateBitCast(X, getInt32Ty()); }
  Value *flush(Value *X) {
    return CreateSelect(is(X, fcSubnormal), CreateCopySign(number(X, 0), X), X);
  }
  Value *approximate(Value *Exact, int Ulps);
  Value *fixUp(Value *Quotient, Value *Divisor, Value *Dividend);
  Value *decompose(Value *X, bool Exponent);

  Module &M;
};

Value *Model::approximate(Value *Exact, int Ulps) {
  LargestError = std::max(LargestError, Ulps);
  GlobalVariable *Error = M.getOrInsertGlobal(ModelErrorName, getInt32Ty());
  Error->setInitializer(getInt32(0));
  Value *Moved = CreateAdd(bits(Exact), CreateLoad(getInt32Ty(), Error));
  return CreateSelect(is(Exact, fcNormal), CreateBitCast(Moved, getFloatTy()),
                      Exact);
}

// Only the quotient's size is taken, and only from ordinary operands.
Value *Model::fixUp(Value *Quotient, Value *Divisor, Value *Dividend) {
  FPClassTest Special = fcZero | fcInf | fcNan;
  Value *True = CreateFDiv(Dividend, Divisor);
  return CreateSelect(CreateOr(is(Divisor, Special), is(Dividend, Special)),
                      True, CreateCopySign(Quotient, True));
}

// Every float is normal as a double.
Value *Model::decompose(Value *X, bool Exponent) {
  Value *Wide = CreateBitCast(CreateFPExt(X, getDoubleTy()), getInt64Ty());
  Value *Special = is(X, fcZero | fcInf | fcNan);
  Value *Field = CreateAnd(Wide, uint64_t(0x7ff) << 52);
  if (Exponent)
    return CreateSelect(
        Special, getInt32(0),
        CreateSub(CreateTrunc(CreateLShr(Field, 52), getInt32Ty()),
                  getInt32(1022)));
  Value *Fraction = CreateOr(CreateXor(Wide, Field), uint64_t(1022) << 52);
  return CreateSelect(
      Special, X,
      CreateFPTrunc(CreateBitCast(Fraction, getDoubleTy()), getFloatTy()));
}

Value *Model::replacement(CallInst &Call) {
  SetInsertPoint(&Call);
  auto Arg = [&](unsigned Index) { return Call.getArgOperand(Index); };
  auto Root = [&](Value *X) {
    return CreateUnaryIntrinsic(Intrinsic::sqrt, X);
  };
  auto InverseRoot = [&](Value *X) {
    Value *Wide = Root(CreateFPExt(X, getDoubleTy()));
    return CreateFPTrunc(CreateFDiv(number(Wide, 1), Wide), getFloatTy());
  };
  if (auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Assembly->getAsmString().empty() ? Arg(0) : nullptr;

  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_rcp_approx_ftz_f:
  case Intrinsic::amdgcn_rcp:
    return flush(approximate(CreateFDiv(number(Arg(0), 1), flush(Arg(0))), 1));
  case Intrinsic::nvvm_sqrt_approx_f:
    return approximate(Root(Arg(0)), 2);
  case Intrinsic::nvvm_sqrt_approx_ftz_f:
    return approximate(Root(flush(Arg(0))), 2);
  case Intrinsic::amdgcn_sqrt:
    return approximate(Root(flush(Arg(0))), 1);
  case Intrinsic::nvvm_rsqrt_approx_f:
    return approximate(InverseRoot(Arg(0)), 2);
  case Intrinsic::nvvm_rsqrt_approx_ftz_f:
    return approximate(InverseRoot(flush(Arg(0))), 2);
  case Intrinsic::amdgcn_rsq:
    return approximate(InverseRoot(flush(Arg(0))), 1);
  case Intrinsic::nvvm_lg2_approx_f:
    return approximate(CreateUnaryIntrinsic(Intrinsic::log2, Arg(0)), 2);
  case Intrinsic::amdgcn_log:
    return approximate(CreateUnaryIntrinsic(Intrinsic::log2, flush(Arg(0))), 1);
  case Intrinsic::amdgcn_exp2:
    return flush(approximate(CreateUnaryIntrinsic(Intrinsic::exp2, Arg(0)), 1));
  case Intrinsic::amdgcn_fmad_ftz: {
    Value *Product = flush(CreateFMul(flush(Arg(0)), flush(Arg(1))));
    return flush(CreateFAdd(Product, flush(Arg(2))));
  }
  case Intrinsic::amdgcn_div_fixup:
    return fixUp(Arg(0), Arg(1), Arg(2));
  case Intrinsic::amdgcn_frexp_exp:
    return decompose(Arg(0), /*Exponent=*/true);
  case Intrinsic::amdgcn_frexp_mant:
    return decompose(Arg(0), /*Exponent=*/false);
  case Intrinsic::ldexp: {
    // In double, so that it vectorises. Exponents here come from frexp.
    if (!Call.getType()->isFloatTy())
      return nullptr;
    Value *Field = CreateAdd(CreateSExt(Arg(1), getInt64Ty()), getInt64(1023));
    Value *Power = CreateBitCast(CreateShl(Field, 52), getDoubleTy());
    return CreateFPTrunc(CreateFMul(CreateFPExt(Arg(0), getDoubleTy()), Power),
                         getFloatTy());
  }
  default:
    return nullptr;
  }
}

void Model::loosen(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool IsRoot = Call && Call->getIntrinsicID() == Intrinsic::sqrt;
  if (!I.getType()->isFloatTy() ||
      !(IsRoot || I.getOpcode() == Instruction::FDiv))
    return;
  SetInsertPoint(&I);
  I.replaceAllUsesWith(approximate(Insert(I.clone()), 3));
  I.eraseFromParent();
}

} // namespace

int modelGPUInstructions(Module &M) {
  Model Builder(M);
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (M.getTargetTriple().isSPIRV())
        Builder.loosen(I);
      else if (auto *Call = dyn_cast<CallInst>(&I))
        if (Value *New = Builder.replacement(*Call)) {
          Call->replaceAllUsesWith(New);
          Call->eraseFromParent();
        }
  return Builder.LargestError;
}

} // namespace f16::test
