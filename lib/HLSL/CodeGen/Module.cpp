//===- Module.cpp - Completing the IR that Clang made of a shader ---------===//

#include "llvm/IR/Module.h"
#include "Program.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using f16::shader::DataType;

namespace f16::hlsl {
namespace {

/// The calls of the functions whose mangled names hold \p Name.
SmallVector<CallInst *> findCalls(Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  std::string Mangled = (Twine(Name.size()) + Name).str();
  for (Function &F : M)
    if (F.getName().contains(Mangled))
      for (User *U : F.users())
        Calls.push_back(cast<CallInst>(U));
  return Calls;
}

void eraseIfUnused(Function &F) {
  if (F.use_empty())
    F.eraseFromParent();
}

void replaceCall(CallInst &Call, Value *Replacement) {
  Function &Callee = *Call.getCalledFunction();
  Call.replaceAllUsesWith(Replacement);
  Call.eraseFromParent();
  eraseIfUnused(Callee);
}

Value *call(IRBuilderBase &B, const Twine &Name, Type *Result,
            ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          Name.str(), FunctionType::get(Result, Types, false)),
                      Arguments);
}

/// Removes what our marks left. Returns whether one of them was `precise`.
bool removeAnnotations(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    Intrinsic::ID ID = F.getIntrinsicID();
    if (ID != Intrinsic::var_annotation && ID != Intrinsic::ptr_annotation)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      if (ID == Intrinsic::ptr_annotation)
        U->replaceAllUsesWith(U->getOperand(0));
      cast<Instruction>(U)->eraseFromParent();
    }
    F.eraseFromParent();
  }
  bool Precise = false;
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    if (Global.getSection() != "llvm.metadata")
      continue;
    StringRef Text;
    Precise |= getConstantStringInfo(&Global, Text) && Text == "precise";
    Global.replaceAllUsesWith(PoisonValue::get(Global.getType()));
    Global.eraseFromParent();
  }
  return Precise;
}

void mendBools(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // Clang reads one bit of a bool, but the host's true is any but zero.
    if (isa<TruncInst>(I) && I.getType()->isIntOrIntVectorTy(1)) {
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateIsNotNull(I.getOperand(0)));
      I.eraseFromParent();
      continue;
    }
    // It gives the copy of an `out bool` one bit, and then stores 32 in it.
    if (auto *Local = dyn_cast<AllocaInst>(&I);
        Local && Local->getAllocatedType()->isIntOrIntVectorTy(1) &&
        any_of(Local->users(), IsaPred<CallInst>))
      Local->setAllocatedType(
          Local->getAllocatedType()->getWithNewBitWidth(32));
  }
}

void moveToGroupShared(GlobalVariable &Old) {
  Type *T = Old.getValueType();
  auto *New = new GlobalVariable(
      *Old.getParent(), T, /*isConstant=*/false, GlobalValue::InternalLinkage,
      UndefValue::get(T), "", &Old, GlobalValue::NotThreadLocal,
      shader::GroupSharedAddressSpace);
  New->takeName(&Old);
  New->setAlignment(Old.getAlign());
  Old.replaceAllUsesWith(
      ConstantExpr::getPointerBitCastOrAddrSpaceCast(New, Old.getType()));
  Old.eraseFromParent();
}

void lowerConstantBuffers(Module &M, const Program &Described) {
  for (CallInst *Call : findCalls(M, "__f16_constants")) {
    StringRef Name = Call->getArgOperand(0)->stripPointerCasts()->getName();
    auto Found = find_if(Described.ConstantBuffers,
                         [&](const auto &Row) { return Row.first == Name; });
    IRBuilder<> B(Call);
    Value *Handle =
        call(B, "__f16_Handle", B.getInt32Ty(),
             {B.getInt32(Found->second), Call->getArgOperand(1), B.getFalse()});
    replaceCall(*Call, call(B, "__f16_Element", Call->getType(),
                            {Handle, B.getInt32(0)}));
  }
}

/// Defines a copy between a value as the IR lays it out, and the same value
/// packed in a raw buffer.
class RawCopier {
public:
  RawCopier(Function &F, bool Writes)
      : F(F), B(BasicBlock::Create(F.getContext(), "", &F)), Writes(Writes) {}

  void define(const DataType &T) {
    copy(T, 0);
    B.CreateRetVoid();
    F.setLinkage(GlobalValue::InternalLinkage);
  }

private:
  Type *getLaneType(const DataType &T) {
    using dxil::ElementType;
    switch (T.Element) {
    case ElementType::I16:
    case ElementType::U16:
      return B.getInt16Ty();
    case ElementType::I64:
    case ElementType::U64:
      return B.getInt64Ty();
    case ElementType::F16:
      return B.getHalfTy();
    case ElementType::F32:
      return B.getFloatTy();
    case ElementType::F64:
      return B.getDoubleTy();
    default:
      return B.getInt32Ty();
    }
  }

  unsigned getAlignment(const DataType &T) {
    if (T.Kind != DataType::Array && T.Kind != DataType::Struct)
      return getLaneType(T)->getScalarSizeInBits() / 8;
    unsigned Largest = 1;
    for (const DataType &Member : T.Members)
      Largest = std::max(Largest, getAlignment(Member));
    return Largest;
  }

  void move(Type *T, unsigned Offset) {
    Value *From = B.CreateConstGEP1_32(B.getInt8Ty(), F.getArg(0), Offset);
    Value *To = B.CreateConstGEP1_32(B.getInt8Ty(), F.getArg(1), Packed);
    if (!Writes)
      std::swap(From, To);
    Align Alignment(T->getScalarSizeInBits() / 8);
    B.CreateAlignedStore(B.CreateAlignedLoad(T, From, Alignment), To,
                         Alignment);
    Packed += T->getPrimitiveSizeInBits() / 8;
  }

  void copy(const DataType &T, unsigned Offset) {
    Packed = alignTo(Packed, getAlignment(T));
    Type *Lane = getLaneType(T);
    switch (T.Kind) {
    case DataType::Scalar:
      return move(Lane, Offset);
    case DataType::Vector:
      return move(FixedVectorType::get(Lane, T.Count), Offset);
    case DataType::Matrix:
      for (unsigned I = 0; I != T.Rows * T.Count; ++I) {
        unsigned Row = T.RowMajor ? I / T.Count : I % T.Rows;
        unsigned Column = T.RowMajor ? I % T.Count : I / T.Rows;
        move(Lane,
             Offset + Row * T.SizeInIR / T.Rows + Column * getAlignment(T));
      }
      return;
    case DataType::Array:
      for (unsigned I = 0; I != T.Count; ++I)
        copy(T.Members.front(), Offset + I * T.Members.front().SizeInIR);
      return;
    case DataType::Struct:
      for (const DataType &Member : T.Members)
        copy(Member, Offset + Member.OffsetInIR);
      Packed = alignTo(Packed, getAlignment(T));
    }
  }

  Function &F;
  IRBuilder<> B;
  bool Writes;
  /// The next byte in the buffer.
  unsigned Packed = 0;
};

Value *packForDirectX(IRBuilderBase &B, Value *Floats, Type *Result) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  return call(
      B,
      "llvm.dx.legacyf32tof16." +
          (Vector ? "v" + std::to_string(Vector->getNumElements()) : "") +
          "f32",
      Result, Floats);
}

Value *packForVulkan(IRBuilderBase &B, Value *Floats, Type *Result) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector) {
    Value *Zeros =
        Constant::getNullValue(FixedVectorType::get(B.getFloatTy(), 2));
    return call(B, "llvm.spv.packhalf2x16.i32.v2f32", Result,
                B.CreateInsertElement(Zeros, Floats, uint64_t(0)));
  }
  Value *Packed = PoisonValue::get(Result);
  for (unsigned Lane = 0; Lane != Vector->getNumElements(); ++Lane)
    Packed = B.CreateInsertElement(
        Packed,
        packForVulkan(B, B.CreateExtractElement(Floats, Lane), B.getInt32Ty()),
        Lane);
  return Packed;
}

void lowerPacking(Module &M) {
  auto *Pack = M.getTargetTriple().isDXIL() ? packForDirectX : packForVulkan;
  for (CallInst *Call : findCalls(M, "__builtin_hlsl_elementwise_f32tof16")) {
    IRBuilder<> B(Call);
    Value *Packed = Pack(B, Call->getArgOperand(0), Call->getType());
    Packed->setName("hlsl.f32tof16");
    replaceCall(*Call, Packed);
  }
  // So that -emit-llvm shows the intrinsic where the source has the call.
  for (CallInst *Call : findCalls(M, "f32tof16")) {
    Function &Callee = *Call->getCalledFunction();
    InlineFunctionInfo Unused;
    if (Callee.getName().starts_with("_ZN4hlsl") &&
        InlineFunction(*Call, Unused).isSuccess())
      eraseIfUnused(Callee);
  }
}

} // namespace

void finishModule(Module &M, const Program &Described, bool Precise) {
  Precise |= removeAnnotations(M);
  for (const std::string &Name : Described.GroupShared)
    if (GlobalVariable *Global = M.getNamedGlobal(Name))
      moveToGroupShared(*Global);
  for (Function &F : M)
    mendBools(F);
  lowerConstantBuffers(M, Described);
  for (const Program::RawCopy &Copy : Described.RawCopies)
    if (Function *F = M.getFunction(Copy.Function))
      RawCopier(*F, Copy.Writes).define(Copy.Type);
  lowerPacking(M);
  if (Precise)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (isa<FPMathOperator>(I))
          I.copyFastMathFlags(FastMathFlags());
}

} // namespace f16::hlsl
